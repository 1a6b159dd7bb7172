"""Filling in a table's grid a step at a time, and keeping it."""

from django.db import models
from django.db.models import UniqueConstraint

from core.pacing import for_a_step
from game.analysis.grids import Grid, ready_made
from game.models import Visitor


def cells_so_far(visitor: Visitor, grid: Grid) -> str:
    stored = visitor.grids.filter(key=grid.key).values_list("cells", flat=True)
    return ready_made().get(grid.key) or stored.first() or ""


def fill_some(visitor: Visitor, grid: Grid) -> None:
    """Two requests at once work out the same cells, and only the first stores them."""
    known = cells_so_far(visitor, grid)
    if more := "".join(for_a_step(grid.cells(len(known)))):
        visitor.grids.get_or_create(key=grid.key)
        visitor.grids.filter(key=grid.key, cells=known).update(cells=known + more)


class FilledGrid(models.Model):
    """As much as has been worked out of a grid for one of the visitor's own tables."""

    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="grids")
    key = models.CharField(max_length=60)  # as in game.analysis.grids.Grid
    cells = models.CharField(max_length=169, blank=True)

    class Meta:
        constraints = [UniqueConstraint(fields=["visitor", "key"], name="one_grid_a_key")]

    def __str__(self) -> str:
        return self.key
