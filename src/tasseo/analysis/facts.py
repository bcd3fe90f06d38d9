"""The analyses of one program, put together. Each works out only what it is asked for."""

from collections.abc import Iterable

from tasseo.analysis.callbacks import Callbacks
from tasseo.analysis.callees import Resolver
from tasseo.analysis.dispatch import Dispatcher
from tasseo.analysis.escapes import Escapes
from tasseo.analysis.exposure import Exposure
from tasseo.analysis.jdk_calls import JdkCalls
from tasseo.analysis.provisos import Provisos
from tasseo.analysis.queries import Queries
from tasseo.analysis.summaries import Summaries
from tasseo.analysis.usage import Usage
from tasseo.ir.graph import Graph
from tasseo.java.declarations import Unit
from tasseo.java.model import Method


class Facts:
    """The `units` are searched for reflection, unless `exposure` has done so.

    Other files are read as calls lead to them, always by way of `usage.file`: the prover's cache
    relies on that to know what a proof rests on.

    With `is_trusting`, unseen code changes nothing and overrides nothing. That is no basis for a
    proof, but a good guess where a run will check the result.
    """

    def __init__(
        self, units: Iterable[Unit], is_trusting: bool = False, exposure: Exposure | None = None
    ) -> None:
        self.is_trusting = is_trusting
        self.exposure = exposure or Exposure(units, is_trusting)
        self.usage = usage = Usage(self.exposure)
        self.dispatcher = Dispatcher(usage, is_trusting)
        self.jdk = JdkCalls(usage, is_trusting)
        self.escapes = Escapes(usage, self.jdk, is_trusting)
        self.resolver = Resolver(usage, self.dispatcher, self.jdk, is_trusting)
        self.provisos = Provisos(usage, self.dispatcher, self.jdk)
        self.queries = Queries(usage, self.resolver, self.jdk, self.escapes, self.provisos)
        self.summaries = Summaries(usage, self.resolver, self.escapes, self.provisos, is_trusting)
        self.callbacks = Callbacks(usage, self.dispatcher, self.provisos, self.queries)

    def graph(self, method: Method) -> Graph | None:
        """The method's code, ready to be run on symbols. None if we cannot rely on it."""
        self.escapes.read(self.usage.file(method.owner))
        return self.resolver.graph(method)
