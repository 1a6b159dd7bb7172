"""How many examples Hypothesis tries. Both profiles are seeded, so a failure can be run again."""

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


def examples(count, **others):
    """Settings for that many in the thorough profile, and in proportion in any other."""
    return settings(max_examples=max(3, count * settings().max_examples // _THOROUGH), **others)
