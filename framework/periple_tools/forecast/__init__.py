"""The chances of a journey, found by playing it many times with the real rules and mods."""

from periple_tools.forecast.outlook import Outlook
from periple_tools.forecast.simulation import Forecast

__all__ = ["Forecast", "Outlook"]
