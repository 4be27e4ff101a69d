"""Random `forall` statements, most of which are false."""

from random import Random

FUNCTIONS = ("parents", "children", "ancestors", "descendants", "nondescendants", "blanket")


def random_statement(random: Random) -> str:
    variables = ["X", "Y", "W"][: random.choice((1, 2, 2, 2, 3))]
    sets = ["Z"] * (random.random() < 0.3)

    def term(depth: int = 2) -> str:
        roll = random.random()
        if not depth or roll < 0.15:
            return random.choice(variables + sets)
        if roll < 0.7:
            return f"{random.choice(FUNCTIONS)}({term(depth - 1 if random.random() < 0.4 else 0)})"
        if roll < 0.75 and len(variables) > 1:
            return "common_ancestors({}, {})".format(*random.sample(variables, 2))
        return f"({term(depth - 1)} {random.choice('++-&')} {term(depth - 1)})"

    def condition() -> str:
        forms = [f"{term()} = {{}}", f"{term()} != {{}}", f"{term(1)} = {term(1)}"]
        if len(variables) > 1:
            a, b = random.sample(variables, 2)
            forms += [f"{a} -> {b}", f"not {a} -> {b}", f"adjacent({a}, {b})", f"not adjacent({a}, {b})"]
            forms += [f"{a} in {term()}", f"{a} not in {term()}"]
        return random.choice(forms)

    def compound() -> str:
        first, second = f"{random.choice(FUNCTIONS)}({random.choice(variables + sets)})", term()
        # A bare name in a union might stand on two sides, which is an error.
        signs = "++-&" if second[0].islower() else "-&"
        return f"{first} {random.choice(signs)} {second}" if random.random() < 0.5 else first

    left = "X" if random.random() < 0.8 else compound()
    right = "Y" if len(variables) > 1 and random.random() < 0.7 else random.choice(("rest()", compound()))
    given = random.choice(("{}", compound(), compound(), compound(), ", ".join(variables[2:] + sets) or "{}"))
    binders = ", ".join(variables + [f"set {name}" for name in sets])
    conditions = " and ".join(condition() for _ in range(random.choice((0, 1, 1, 2, 2, 3))))
    sign = random.choice(("_||_", "_||_", "not _||_"))
    return f"forall {binders}{' if ' * bool(conditions)}{conditions}: {left} {sign} {right} | {given}?"
