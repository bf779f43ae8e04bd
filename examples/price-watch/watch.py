"""Say which of the products in products.yaml have become cheap enough."""

import time
from datetime import datetime
from pathlib import Path

import pytz
import requests
import yaml
from bs4 import BeautifulSoup


def fetch(url, attempts=3):
    for attempt in range(attempts):
        try:
            response = requests.get(url, timeout=10)
            response.raise_for_status()
            return response.text
        except requests.RequestException:
            if attempt == attempts - 1:
                raise
            time.sleep(2**attempt)


def price(url):
    page = BeautifulSoup(fetch(url), "html.parser")
    return float(page.select_one("[itemprop=price]")["content"])


if __name__ == "__main__":
    print(f"Prices at {datetime.now(pytz.timezone('Europe/Paris')):%H:%M}")
    for product in yaml.safe_load(Path("products.yaml").read_text(encoding="utf-8")):
        if (today := price(product["url"])) <= product["limit"]:
            print(f"{product['name']}: {today:.2f}")
