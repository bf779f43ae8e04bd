"""What Alongside has to say: plain data in, plain data out."""
