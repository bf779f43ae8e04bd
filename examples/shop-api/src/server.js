import express from "express";
import mongoose from "mongoose";

const Order = mongoose.model("Order", { email: String, items: [String], total: Number });

const app = express();
app.use(express.json());

app.get("/orders/:id", async (request, response) => {
  const order = await Order.findById(request.params.id);
  if (!order) return response.status(404).json({ error: "No such order" });
  response.json(order);
});

app.post("/orders", async (request, response) => {
  response.status(201).json(await Order.create(request.body));
});

await mongoose.connect(process.env.DATABASE_URL);
app.listen(process.env.PORT ?? 3000);
