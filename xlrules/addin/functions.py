"""The module that the VBA of every released sheet and add-in asks for, so it must keep this name."""

from xlrules.hosts.xlwings.functions import *  # noqa: F403
