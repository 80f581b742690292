"""Pages to read: a game's rules, the keys, and what Card Table is."""

from collections.abc import Callable
from importlib.metadata import version

from PySide6.QtCore import QUrl
from PySide6.QtGui import (
    QImage,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextImageFormat,
)
from PySide6.QtWidgets import QTextBrowser, QWidget

from cardtable.api import Game, tr
from cardtable.engine.text.rules_page import rules_page
from cardtable.support.errors import GameFault
from cardtable.support.language import HOST_TRANSLATIONS, help_page, read_page
from cardtable.ui.conventions import with_native_keys
from cardtable.ui.dialogs.base import Dialog
from cardtable.ui.dialogs.layout_picture import layout_picture
from cardtable.ui.look import Look

KEYS_PAGE = HOST_TRANSLATIONS.parent / "help" / "keys.md"
_PICTURE_WIDTH = 540


class _Page(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> None:
        """Load nothing, so that a plugin's page cannot pull in files."""


class HelpDialog(Dialog):
    def __init__(self, parent: QWidget, title: str, markdown: str) -> None:
        super().__init__(parent, title)
        self.page = _Page(openLinks=False)
        self.page.setAccessibleName(title)
        document = self.page.document()
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * 1.12)
        document.setDefaultFont(font)
        document.setDocumentMargin(18)
        document.setIndentWidth(22)
        features = QTextDocument.MarkdownFeature
        document.setMarkdown(markdown, features.MarkdownDialectGitHub | features.MarkdownNoHTML)
        _space_out(document)
        self.page.moveCursor(QTextCursor.MoveOperation.Start)
        self.body.addWidget(self.page)
        self.resize(640, min(720, parent.height() - 40))

    def illustrate(self, picture: QImage, description: str) -> None:
        """Show a picture before the first section, or else at the end."""
        document, name = self.page.document(), "picture"
        document.addResource(QTextDocument.ResourceType.ImageResource.value, QUrl(name), picture)
        block = document.begin()
        while block.next().isValid() and block.next().blockFormat().headingLevel() < 2:
            block = block.next()
        cursor, room, image = QTextCursor(block), QTextBlockFormat(), QTextImageFormat()
        cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock)
        room.setTopMargin(8)
        cursor.insertBlock(room, QTextCharFormat())
        image.setName(name)
        image.setWidth(picture.deviceIndependentSize().width())
        image.setHeight(picture.deviceIndependentSize().height())
        image.setProperty(QTextImageFormat.Property.ImageAltText, description)
        cursor.insertImage(image)


def rules_dialog(
    parent: QWidget, game: Game, look: Look, report: Callable[[GameFault], None]
) -> HelpDialog:
    """Build a game's rules page. If the game's code fails, show its author's own page."""
    page, picture = help_page(type(game)), None
    try:
        page = rules_page(game)
        picture = layout_picture(look, game, _PICTURE_WIDTH, parent.devicePixelRatioF())
    except GameFault as fault:
        report(fault)
    dialog = HelpDialog(parent, tr(game.title), page or tr("This game has no help page."))
    if picture:
        dialog.illustrate(picture.toImage(), tr("The table at the start of a game"))
    return dialog


def keys_dialog(parent: QWidget) -> HelpDialog:
    return HelpDialog(parent, tr("Mouse and keys"), with_native_keys(read_page(KEYS_PAGE)))


def about_dialog(parent: QWidget) -> HelpDialog:
    text = tr(
        "Card games with undo, hints that never peek, and a solver. "
        "Free software under the MIT licence, built with Qt. "
        "The translations were written by a language model."
    )
    dialog = HelpDialog(
        parent, tr("About Card Table"), f"# Card Table {version('cardtable')}\n{text}"
    )
    dialog.resize(460, 260)
    return dialog


def _space_out(document: QTextDocument) -> None:
    block = document.begin()
    while block.isValid():
        cursor, style = QTextCursor(block), block.blockFormat()
        if style.headingLevel():
            style.setTopMargin(16 if block.position() else 0)
            style.setBottomMargin(6)
        elif table := cursor.currentTable():
            cells = table.format()
            cells.setCellPadding(5)
            table.setFormat(cells)
        else:
            style.setBottomMargin(6)
        cursor.setBlockFormat(style)
        block = block.next()
