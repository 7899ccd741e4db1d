"""A level that makes one move do as much as it can."""

from tests.content import case, toml


def blasting_level(timer="none"):
    """Each match of one kind in three clears the largest board sixteen times over, for fifty waves."""
    blasts = [{"do": "blast", "rows": 64, "cols": 64}] * 16
    extra = f'[monsters.rules.r]\ncalm_after = 50\ntimer = "{timer}"\n[monsters.kind.k]\non_clear = {toml(blasts)}'
    return case("monsters", extra, rules="r", rows=64, cols=64, kinds=["a", "b", "k"], matches=200)
