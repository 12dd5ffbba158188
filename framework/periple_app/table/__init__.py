"""The game master's table: journeys to prepare, forecast and run."""

from periple_app.table.forecast import ForecastScreen
from periple_app.table.screen import TableScreen

__all__ = ["ForecastScreen", "TableScreen"]
