from hypothesis import strategies as st

from games.engine import CLASSIC, DUEL, LEVELS, REPEATS, digits

any_rules = st.sampled_from([CLASSIC, REPEATS, DUEL, *map(digits, LEVELS)])


def codes(rules):
    if rules.repeats:
        return st.text(rules.symbols, min_size=rules.length, max_size=rules.length)
    return st.permutations(rules.symbols).map(lambda symbols: "".join(symbols[: rules.length]))


code_pairs = any_rules.flatmap(lambda rules: st.tuples(codes(rules), codes(rules)))
