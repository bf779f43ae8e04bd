"""Predict which customers will cancel, from a table of their accounts."""

import sys

import pandas as pd
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.metrics import classification_report, confusion_matrix
from sklearn.model_selection import train_test_split


def load_customers(path):
    customers = pd.read_csv(path, parse_dates=["signed_up"])
    customers["tenure_days"] = (pd.Timestamp.today() - customers["signed_up"]).dt.days
    features = pd.get_dummies(customers[["plan", "tenure_days", "monthly_spend", "tickets"]])
    return features.fillna(features.median()), customers["cancelled"]


def train(features, labels):
    train_features, test_features, train_labels, test_labels = train_test_split(
        features, labels, test_size=0.2, stratify=labels, random_state=0
    )
    model = GradientBoostingClassifier().fit(train_features, train_labels)
    predictions = model.predict(test_features)
    print(classification_report(test_labels, predictions))
    print(confusion_matrix(test_labels, predictions))
    return model


if __name__ == "__main__":
    features, labels = load_customers(sys.argv[1])
    model = train(features, labels)
    importances = pd.Series(model.feature_importances_, index=features.columns)
    print(importances.sort_values(ascending=False).head(10))
