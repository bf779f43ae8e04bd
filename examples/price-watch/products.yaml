- name: Kettle
  url: https://shop.example.com/kettle
  limit: 30
- name: Toaster
  url: https://shop.example.com/toaster
  limit: 45
