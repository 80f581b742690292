"""Surveys which plugins there are, and what each of them declares.

The app's own are examined in this process, and third-party ones in a child. What they declare is
cached until their files change.
"""

import os
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from cardtable.plugin_loading.cache import read_cache, stamp, write_cache
from cardtable.plugin_loading.descriptions import PluginInfo, PluginReport
from cardtable.plugin_loading.editions import is_own
from cardtable.plugin_loading.origins import Origin, scan_environment
from cardtable.plugin_loading.plugin_faults import Fault
from cardtable.plugin_loading.shipped import shipped_packs
from cardtable.plugins.discovery.store import scan_store

_MAX_PROBES_AT_ONCE = 4


class FoundPlugin(NamedTuple):
    origin: Origin
    report: PluginReport
    info: PluginInfo

    @property
    def waits(self) -> bool:
        return self.info.enabled and not self.info.checked

    @property
    def is_unknown(self) -> bool:
        """Return whether the plugin has never been examined, and so may have any game."""
        return self.waits and self.report == PluginReport()

    def has(self, game_id: str) -> bool:
        return self.info.enabled and any(game.id == game_id for game in self.info.games)


class Survey:
    def __init__(self) -> None:
        self.entries: list[FoundPlugin] = []
        """The bundled plugins, then the others in the order that they came."""
        self._lock = threading.RLock()
        self._reports = read_cache()
        self._setting = ""
        self._disabled: set[str] = set()
        self.scan()

    def scan(self) -> None:
        with self._lock:
            beside, self._setting = scan_environment()
            installed, self._disabled = scan_store()
            origins = beside + installed
            fresh, has_news = self._examine_own(origins)
            self.entries = self._entries_of(sorted(origins, key=self._rank), fresh)
            if has_news:
                self._save()

    def on_offer(self) -> list[FoundPlugin]:
        """Return the app's packs that are not installed, as they would be once they were."""
        with self._lock:
            present = [entry.origin for entry in self.entries]
            names = self._disabled | {origin.name for origin in present}
            modules = {module for origin in present for module in origin.modules}
            packs = [pack.origin for pack in shipped_packs() if pack.plugin not in names]
            packs = [origin for origin in packs if not origin.modules & modules]
            fresh, has_news = self._examine_own(packs)
            if has_news:
                self._save()
            fresh |= {entry.origin.key for entry in self.entries if entry.info.checked}
            return self._entries_of(present + packs, fresh)[len(present) :]

    def probe(
        self, origins: Sequence[Origin], cancelled: Callable[[], bool] = lambda: False
    ) -> None:
        if not origins:
            return
        # These are slow to import, and most launches probe nothing.
        from concurrent.futures import ThreadPoolExecutor

        from cardtable.plugins.discovery.probe import probe

        over = threading.Event()

        def report_on(origin: Origin) -> tuple[str, PluginReport]:
            return origin.key, probe(origin, lambda: over.is_set() or cancelled())

        with ThreadPoolExecutor(min(_MAX_PROBES_AT_ONCE, os.cpu_count() or 1)) as pool:
            try:
                reports = dict(pool.map(report_on, origins))
            finally:
                over.set()
        self.remember(reports)

    def remember(self, reports: Mapping[str, PluginReport]) -> None:
        with self._lock:
            for key, report in reports.items():
                earlier = self._reports.get(key, PluginReport()).ids if report.faults else ()
                ids = tuple(dict.fromkeys(report.ids + earlier))
                self._reports[key] = replace(report, ids=ids, setting=self._setting)
            self.scan()
            self._save()

    def _examine_own(self, origins: Sequence[Origin]) -> tuple[set[str], bool]:
        """Examine those of the app's own plugins that have changed.

        Return the keys of all origins whose reports are up to date, and whether any report is new.
        """
        fresh = {origin.key for origin in origins if self._is_fresh(origin)}
        changed = [origin for origin in origins if origin.key not in fresh and is_own(origin)]
        for origin in changed:
            # This imports pluggy, which the first picture does not need.
            from cardtable.plugin_loading.inspection import examine

            self._reports[origin.key] = replace(examine(origin)[0], setting=self._setting)
            fresh.add(origin.key)
        return fresh, bool(changed)

    def _save(self) -> None:
        origins = [each.origin for each in self.entries] + [p.origin for p in shipped_packs()]
        write_cache({o.key: report for o in origins if (report := self._reports.get(o.key))})

    def _is_fresh(self, origin: Origin) -> bool:
        report = self._reports.get(origin.key)
        if report is None or report.setting != self._setting:
            return False
        return report.stamp == stamp(report.roots) or not report.roots

    def _rank(self, origin: Origin) -> tuple[bool, float, str]:
        """Order the bundled games from short to long, and then the other plugins by age."""
        if origin.kind == "bundled":
            minutes = [game.minutes for game in self._reports[origin.key].games]
            return False, min(minutes, default=0), origin.name
        return True, origin.since, origin.name

    def _entries_of(self, origins: Sequence[Origin], fresh: set[str]) -> list[FoundPlugin]:
        """Make the entries, and give each game id to the first plugin that has it.

        A pack is installed at a click, so it also leaves alone the ids of a plugin that is broken
        or disabled for now, whose saves would not fit the pack's game.
        """
        owners: dict[str, str] = {}
        claims: dict[str, str] = {}
        entries = []
        for origin in origins:
            taken = claims if is_own(origin) else owners
            entry = self._entry(origin, origin.key in fresh, taken)
            claims = dict.fromkeys(entry.report.ids, origin.name) | claims
            if entry.info.enabled:
                owners |= {game.id: origin.name for game in entry.info.games}
            entries.append(entry)
        return entries

    def _entry(self, origin: Origin, fresh: bool, taken: Mapping[str, str]) -> FoundPlugin:
        report = self._reports.get(origin.key) or PluginReport()
        enabled = origin.name not in self._disabled
        lost = [game.id for game in report.games if enabled and game.id in taken]
        faults = [*report.faults] if fresh else []
        faults += [Fault("duplicate", game_id, f"{game_id}: {taken[game_id]}") for game_id in lost]
        info = PluginInfo(
            *(origin.name, origin.version, origin.kind, origin.source, origin.editable),
            enabled=enabled,
            checked=fresh,
            games=tuple([game for game in report.games if game.id not in lost]),
            faults=tuple(faults) if enabled else (),
            decks=report.decks,
            reads_deals=report.reads_deals,
        )
        return FoundPlugin(origin, report, info)
