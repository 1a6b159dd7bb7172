from coach.people import estimate_reads, pack_tendencies, tendencies_in


def reads_in(records):
    """How to read each person, by their play in these hands."""
    return estimate_reads(
        (name, pack_tendencies(counts))
        for record in records
        for name, counts in zip(record.names, tendencies_in(record), strict=True)
    )
