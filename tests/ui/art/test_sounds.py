import subprocess
import sys
import wave
from array import array
from ctypes import CDLL
from types import SimpleNamespace
from unittest.mock import ANY, MagicMock

import pytest

from cardtable.ui.art.files import resource
from cardtable.ui.sound import sound_player, sounds
from cardtable.ui.sound.sounds import NAMES, Sounds

pytestmark = pytest.mark.usefixtures("qapp")


def frames(name):
    with wave.open(str(resource(f"sounds/{name}.wav"))) as file:
        return file.readframes(file.getnframes()), file.getnframes() / file.getframerate()


@pytest.mark.parametrize("name", NAMES)
def test_a_sound_is_short_and_quiet_and_has_no_click_at_either_end(name):
    data, seconds = frames(name)
    samples = array("h", data)
    assert seconds < 2.5
    assert 0.1 < max(map(abs, samples)) / 32768 < 0.3
    assert abs(samples[0]) < 30 and abs(samples[-1]) < 30


def test_the_player_leaves_when_the_window_does():
    assert subprocess.run([sys.executable, *sounds._PLAYER], input=b"", timeout=60).returncode == 0


def test_a_player_that_dies_is_started_again_but_not_for_ever(qtbot, monkeypatch, tmp_path):
    log = tmp_path / "heard"
    dying = "import sys; print(input(), file=open(sys.argv[1], 'a')); sys.exit(1)"
    monkeypatch.setattr(sounds, "_PLAYER", ["-c", dying, str(log)])
    player = Sounds()
    for name in NAMES:
        player.play(name)
        qtbot.waitUntil(lambda: player._process.state().name == "NotRunning", timeout=30_000)
    assert log.read_text().split() == ["deal", "place", "flip"]


def test_a_wrong_name_is_an_error():
    with pytest.raises(ValueError, match="boom"):
        Sounds().play("boom")


@pytest.mark.skipif(sys.platform != "linux", reason="ALSA is Linux's sound system")
def test_linux_plays_through_alsas_default_device(qtbot, monkeypatch, tmp_path):
    CDLL("libasound.so.2")  # A machine without the library fails here, and not by a timeout.
    heard, config = tmp_path / "heard.raw", tmp_path / "alsa.conf"
    config.write_text(f'pcm.default {{ type file; slave.pcm {{ type null }} file "{heard}" }}')
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(config))
    player, (samples, _) = Sounds(), frames("flip")
    player.play("flip")
    qtbot.waitUntil(
        lambda: heard.exists() and heard.read_bytes().startswith(samples), timeout=30_000
    )


def test_windows_and_macos_are_handed_the_file(monkeypatch):
    file, system = resource("sounds/win.wav"), MagicMock()
    monkeypatch.setattr(sound_player, "winsound", system, raising=False)
    monkeypatch.setattr(sound_player, "subprocess", system)
    for platform in ("win32", "darwin"):
        monkeypatch.setattr(sound_player, "sys", SimpleNamespace(platform=platform))
        sound_player.play("win")
    system.PlaySound.assert_called_once_with(str(file), ANY)
    system.run.assert_called_once_with(["/usr/bin/afplay", file], check=False)
