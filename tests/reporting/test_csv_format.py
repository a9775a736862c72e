import io
import math

import pandas as pd
import pytest

from simkit.analysis.estimates import Estimate
from simkit.reporting.formats.csv import estimates_csv


def read_back(text):
    data = estimates_csv([Estimate(text, "dealt_edge", text, -0.25, -math.inf, 1e-9, 7)])
    return pd.read_csv(io.BytesIO(data), dtype={"variant": str, "of": str}, keep_default_na=False).iloc[0]


@pytest.mark.parametrize("text", ["=1+1", "+2", "-1+1", "@x", " =x"])
def test_no_cell_is_a_formula(text):
    row = read_back(text)
    assert row.variant == row.of == f"'{text}"


@pytest.mark.parametrize("text", ["-1", "None", '龍, "x"'])
def test_other_text_and_numbers_are_kept(text):
    assert list(read_back(text)) == [text, "dealt_edge", text, -0.25, "", 1e-9, 7]
