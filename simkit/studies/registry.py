# ruff: noqa: F401, I001
"""One line registers a study. The help lists them in this order.

Type checkers import this file. simkit itself only reads it, so that a study is imported when it is used.
"""

from simkit.studies.compare import compare
from simkit.studies.sweep import sweep
from simkit.studies.cards import cards
from simkit.studies.price import price
from simkit.studies.matchups import matchups
from simkit.studies.train import train
from simkit.studies.skill import skill
from simkit.studies.audit import audit
from simkit.studies.check import check
from simkit.studies.tune import tune
from simkit.studies.box import box
