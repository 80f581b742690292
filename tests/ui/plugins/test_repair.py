from cardtable.plugins.discovery.catalog import Catalog
from cardtable.plugins.install.installer import Installer
from tests.plugins.making import age_library, game_code, wheel
from tests.ui.window.sitter import Sitter


def test_one_click_repairs_a_plugin_after_python_has_changed(qtbot, index):
    index.library("helper")
    wheel(index.folder, "tiny", game_code(before="import helper"), requires=["helper"])
    Installer(Catalog()).install("tiny")
    age_library("helper")
    me = Sitter(qtbot, {})
    try:
        me.parts.plugins.check()
        me.wait(me.parts.alerts.isVisible)
        assert "Python has changed" in me.parts.alerts.text.text()
        me.push("Repair")
        dialog = me.dialog()
        me.wait(lambda: not dialog.notice.bar.isVisible())
        assert dialog.notice.text.text() == "Ready to play: Tiny"
        assert not me.parts.alerts.isVisible()
    finally:
        me.leave()
