"""The gallery, and the games of the app's packs in it."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QContextMenuEvent
from PySide6.QtWidgets import QApplication, QDialog, QMenu

from cardtable.formats.deal_code import deal_code
from cardtable.plugins.discovery.catalog import Catalog
from cardtable.plugins.discovery.store import offered_packs, plugins_folder
from cardtable.plugins.install.installer import Installer
from cardtable.ui.gallery import thumbnails
from tests.plugins.making import one_file
from tests.ui.window.test_dialogs import tab_to

FIRST = ["Tower Solitaire", "TriPeaks", "Kolmonen", "Corona", "Klondike", "FreeCell", "Spider"]


@pytest.fixture
def gallery(me):
    me.parts.show_gallery()
    return me.parts.gallery


def titles(me):
    return [tile.title for tile in me.parts.gallery.list.tiles]


def cell(me, title):
    tiles = me.parts.gallery.list
    return tiles.visualItemRect(tiles.item(titles(me).index(title)))


def click(me, point):
    me.click_at(me.parts.gallery.list.viewport().mapTo(me.window, point))


def installed():
    return [pack.name for pack in offered_packs() if pack.installed]


def shows_cards(me, title):
    picture = me.parts.gallery.list.viewport().grab(cell(me, title)).toImage()
    rows, columns = range(8, picture.height() // 3, 2), range(8, picture.width() - 8, 2)
    return sum(picture.pixelColor(x, y).blue() > 200 for x in columns for y in rows) > 40


def test_every_game_is_a_tile_and_the_first_screen_has_the_best_known(me, gallery):
    assert titles(me)[:7] == FIRST
    assert len(set(titles(me))) == 4 + sum(pack.games for pack in offered_packs())
    assert all(gallery.list.viewport().rect().contains(cell(me, title)) for title in FIRST)
    me.wait(lambda: shows_cards(me, "FreeCell"))
    assert installed() == []


def test_pictures_come_from_the_disk_until_the_look_changes(me, gallery, monkeypatch):
    me.wait(lambda: shows_cards(me, "FreeCell"))
    monkeypatch.delattr(thumbnails, "table_picture")
    gallery.refresh()
    assert shows_cards(me, "FreeCell")
    me.services.preferences.deck = "large"
    assert not shows_cards(me, "FreeCell")


def test_a_click_installs_the_games_pack_and_deals_with_no_question(me, gallery):
    click(me, cell(me, "Klondike").center())
    assert (me.session.game.id, installed()) == ("klondike", ["classics"])
    assert me.parts.alerts.isHidden() and not me.window.findChildren(QDialog)
    me.press("Ctrl+G")
    assert titles(me).count("Klondike") == 1


def test_a_deal_code_installs_its_pack_and_a_removed_pack_does_not_come_back(launch):
    me = launch()
    code = deal_code(me.start("yukon", deal=7))
    me.leave()
    Installer(Catalog()).remove("builders")
    me = launch()
    me.parts.open_last()
    assert (me.parts.client, installed()) == (None, [])
    me.parts.import_export.paste(code)
    assert (me.session.game.id, me.session.deal, installed()) == ("yukon", 7, ["builders"])


def test_a_game_is_dealt_though_its_pack_cannot_be_installed(me):
    plugins_folder().parent.mkdir(parents=True, exist_ok=True)
    plugins_folder().write_text("in the way")
    me.parts.dealer.resume("golf")
    assert me.session.game.id == "golf"
    assert "cannot be changed" in me.parts.alerts.text.text()


def test_a_pack_that_gives_way_to_a_plugin_is_not_called_broken(launch, tmp_path):
    Installer(Catalog()).install(str(one_file(tmp_path, "yukon", title="My Yukon")))
    me = launch()
    me.start("scorpion")
    me.parts.plugins.check()
    me.press("Ctrl+G")
    assert [t.title for t in me.parts.gallery.list.tiles if t.key == "yukon"] == ["My Yukon"]
    assert me.parts.alerts.isHidden() and all(t.game for t in me.parts.gallery.list.tiles)


def test_typing_searches_and_enter_plays_and_the_search_is_not_kept(me, gallery):
    me.type("h")
    me.press("Backspace")
    me.type("peaks")
    assert titles(me) == ["TriPeaks"]
    me.press("Return")
    assert me.session.game.id == "tripeaks"
    assert me.view.hasFocus()
    me.press("Ctrl+G")
    assert gallery.filters.search.text() == "" and len(titles(me)) > 50


def test_a_game_is_found_by_its_other_names_and_the_best_match_is_first(me, gallery):
    firsts = {"harpan": "Klondike", "Idiot’s delight": "Aces Up", "bakers game": "Baker's Game"}
    for search, title in (firsts | {"fan": "Fan", "free cell": "FreeCell"}).items():
        gallery.filters.search.setText(search)
        assert titles(me)[0] == title
    gallery.filters.search.setText("demon")
    assert gallery.list.current.summary == "Also called Demon."


def test_one_click_starts_a_person_against_three_normal_players(me, gallery):
    click(me, cell(me, "Kolmonen").center())
    assert [player.kind for player in me.session.players] == ["human", *["normal"] * 3]


def test_the_filters_work_together_and_escape_clears_them(me, gallery):
    filters = gallery.filters
    tab_to(me, filters.family)
    me.press("End")
    assert {"Tower Solitaire", "TriPeaks", "Golf"} <= set(titles(me)) and len(titles(me)) < 9
    me.press("Tab", "Down", "Tab", "Down")
    assert titles(me)[:2] == FIRST[:2] and "Golf" not in titles(me)
    me.press("Shift+Tab", "End")
    assert titles(me) == [] and gallery.nothing.isVisible()
    me.press("Escape")
    assert titles(me)[:7] == FIRST


def test_recent_games_come_first_and_each_keeps_its_own(me):
    me.start("corona")
    me.press("D")
    played = me.played
    me.start("tower")
    me.press("Ctrl+G")
    assert me.session.paused
    assert titles(me)[:3] == ["Tower Solitaire", "Corona", "TriPeaks"]
    tab_to(me, me.parts.gallery.filters.family)
    me.press("Down")
    assert titles(me) == ["Tower Solitaire", "Corona"]
    tab_to(me, me.parts.gallery.list)
    me.press("Right", "Return")
    assert (me.session.game.id, me.played, me.session.paused) == ("corona", played, False)


def test_favourites_are_marked_by_mouse_key_or_menu_and_come_first(launch):
    me = launch()
    me.parts.show_gallery()
    tiles = me.parts.gallery.list
    click(me, tiles.itemDelegate().star_in(cell(me, "Spider")).center())
    assert me.parts.client is None
    me.press("Left")
    me.type("*")
    me.press("Left")
    point = cell(me, "Klondike").center()
    QApplication.sendEvent(
        tiles, QContextMenuEvent(QContextMenuEvent.Reason.Keyboard, point, point)
    )
    (menu,) = tiles.findChildren(QMenu)
    menu.actions()[1].trigger()
    menu.close()
    me.leave()
    me = launch()
    me.parts.show_gallery()
    assert titles(me)[:4] == ["Klondike", "FreeCell", "Spider", "Tower Solitaire"]
    spoken = QAccessible.queryAccessibleInterface(me.parts.gallery.list).child(0)
    assert spoken.text(QAccessible.Text.Name) == "Klondike, favourite"
    me.type("*")
    assert me.services.preferences.favourite_games == ["spider", "freecell"]
    assert me.parts.gallery.list.item(0).data(Qt.ItemDataRole.AccessibleTextRole) == "Klondike"
