"""Every dataset."""

from hopper.datasets import contributions, spending

#: By the name of its source.
DATASETS = {dataset.source: dataset for dataset in (contributions.DATASET, spending.DATASET)}
