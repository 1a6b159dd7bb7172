"""How many random examples a test tries. Both profiles are seeded, so a failure repeats."""

from hypothesis import HealthCheck, settings

_THOROUGH = 100

settings.register_profile(
    "thorough",
    max_examples=_THOROUGH,
    derandomize=True,
    database=None,
    deadline=None,  # the first example may wait for the compiler
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile("quick", settings.get_profile("thorough"), max_examples=15)


def tries(count):
    """That many in the thorough profile, and in proportion in any other."""
    return max(3, count * settings().max_examples // _THOROUGH)


def examples(count, **others):
    return settings(max_examples=tries(count), **others)
