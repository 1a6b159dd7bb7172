"""Filling in a table's grid a step at a time, and keeping it."""

from game.models import Visitor
from game.pacing import for_a_step
from game.training.grids import Grid, ready_made


def cells_so_far(visitor: Visitor, grid: Grid) -> str:
    stored = visitor.grids.filter(key=grid.key).values_list("cells", flat=True)
    return ready_made().get(grid.key) or stored.first() or ""


def fill_some(visitor: Visitor, grid: Grid) -> None:
    """Two requests at once work out the same cells, and only the first stores them."""
    known = cells_so_far(visitor, grid)
    if more := "".join(for_a_step(grid.cells(len(known)))):
        visitor.grids.get_or_create(key=grid.key)
        visitor.grids.filter(key=grid.key, cells=known).update(cells=known + more)
