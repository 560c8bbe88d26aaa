"""Writes expected.json: alibi's trust scores, and scikit-learn's ridge heads, on small data.

Needs alibi 0.9.6 and scikit-learn.
"""

import json
from pathlib import Path

import numpy as np
from alibi.confidence import TrustScore
from sklearn.kernel_ridge import KernelRidge

random = np.random.default_rng(1)
centres = 3 + random.normal(size=(3, 5))
labels = np.arange(60) % 3
rows = (centres[labels] + random.normal(size=(60, 5))).round(3)
queries = (centres[labels[:12]] + random.normal(size=(12, 5))).round(3)
predicted = np.arange(12) // 4  # Mostly wrong, so that scores fall on both sides of 1.

trust = []
for k, alpha in [(1, 0), (2, 0), (2, 0.2)]:
    model = TrustScore(alpha=alpha, filter_type="distance_knn" if alpha else None)
    model.fit(rows, labels, classes=3)
    scores, others = model.score(queries, predicted, k=k)
    trust.append(
        {
            "k": k,
            "alpha": alpha,
            "scores": scores.round(6).tolist(),
            "others": others.tolist(),
        }
    )


def similarities(a, b):
    a, b = (x - 3 for x in (a, b))
    return (a / np.linalg.norm(a, axis=1)[:, None]) @ (
        b / np.linalg.norm(b, axis=1)[:, None]
    ).T


weights = np.array([0.5, 1, 1.5])[labels]
heads = {}
for name, kernel, ridge in [("linear", lambda s: 1 + s, 1), ("kernel", np.exp, 0.5)]:
    model = KernelRidge(alpha=ridge, kernel="precomputed")
    model.fit(
        kernel(similarities(rows, rows)), np.eye(3)[labels], sample_weight=weights
    )
    heads[name] = model.predict(kernel(similarities(queries, rows))).round(5).tolist()

expected = {
    "rows": rows.tolist(),
    "labels": labels.tolist(),
    "weights": weights.tolist(),
    "queries": queries.tolist(),
    "predicted": predicted.tolist(),
    "trust": trust,
    "heads": heads,
}
Path(__file__).with_name("expected.json").write_text(json.dumps(expected) + "\n")
