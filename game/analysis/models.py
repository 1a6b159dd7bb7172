"""Filling in a table's sheet a step at a time, and keeping its grids."""

from itertools import groupby
from operator import itemgetter

from django.db import models
from django.db.models import UniqueConstraint

from core.pacing import for_a_step
from game.analysis.sheet import Grid, ready_made
from game.models import Visitor


def cells_so_far(visitor: Visitor, grids: list[Grid]) -> dict[Grid, str]:
    stored = visitor.grids.filter(key__in=[grid.key for grid in grids])
    known = dict(stored.values_list("key", "cells")) | ready_made()
    return {grid: known.get(grid.key, "") for grid in grids}


def fill_some(visitor: Visitor, grids: list[Grid]) -> None:
    """Two requests at once work out the same cells, and only the first stores them."""
    known = cells_so_far(visitor, grids)
    found = ((grid, cell) for grid, cells in known.items() for cell in grid.cells(len(cells)))
    for grid, some in groupby(list(for_a_step(found)), key=itemgetter(0)):
        cells = known[grid] + "".join(cell for _, cell in some)
        visitor.grids.get_or_create(key=grid.key)
        visitor.grids.filter(key=grid.key, cells=known[grid]).update(cells=cells)


class FilledGrid(models.Model):
    """As much as has been worked out of a grid for one of the visitor's own tables."""

    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="grids")
    key = models.CharField(max_length=60)  # as in game.analysis.sheet.Grid
    cells = models.CharField(max_length=169, blank=True)

    class Meta:
        constraints = [UniqueConstraint(fields=["visitor", "key"], name="one_grid_a_key")]

    def __str__(self) -> str:
        return self.key
