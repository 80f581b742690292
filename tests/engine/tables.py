"""A table in simulated time, and clients that keep what they are sent."""

from cardtable.engine.table.client import EVERYBODY, Client
from cardtable.engine.table.ports import FixedSettings, SimulatedTime
from cardtable.engine.table.table import Table
from cardtable.search.analysis.autoplay import LocalSearch


class Sitter:
    """A client. Calling it sends a request with the revision of its latest update."""

    def __init__(self, table, people=(), **traits):
        self.table, self.updates = table, []
        self.client = Client(self.updates.append, people, **traits)
        table.join(self.client)

    @property
    def sees(self):
        return self.updates[-1]

    def __call__(self, request):
        self.table.request(self.client, self.sees.revision, request)
        return self


def new_table(session=None, saves=None, **settings):
    time = SimulatedTime()
    table = Table(LocalSearch(time), time.timer, FixedSettings(**settings), saves)
    table.time = time
    if session:
        table.start(session, is_new_deal=True)
    return table


def hosted(session=None, saves=None, **settings):
    """One screen for all the people at a new table, as the window has."""
    return Sitter(new_table(session, saves, **settings), EVERYBODY, is_host=True)
