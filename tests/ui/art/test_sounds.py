import subprocess
import sys
import wave
from array import array
from ctypes.util import find_library
from unittest.mock import MagicMock

import pytest

from cardtable.ui.art.files import resource
from cardtable.ui.sound import sound_player, sounds
from cardtable.ui.sound.sounds import NAMES, Sounds

pytestmark = pytest.mark.usefixtures("qapp")


def frames(name):
    with wave.open(str(resource(f"sounds/{name}.wav"))) as file:
        return file.readframes(file.getnframes()), file.getnframes() / file.getframerate()


@pytest.fixture
def multimedia(monkeypatch):
    module = MagicMock()
    module.QMediaDevices.defaultAudioOutput().isNull.return_value = False
    monkeypatch.setitem(sys.modules, "PySide6.QtMultimedia", module)
    return module


@pytest.mark.parametrize("name", NAMES)
def test_a_sound_is_short_and_quiet_and_has_no_click_at_either_end(name):
    data, seconds = frames(name)
    samples = array("h", data)
    assert seconds * 1000 < sound_player.LONGEST_SOUND_MS
    assert 0.1 < max(map(abs, samples)) / 32768 < 0.3
    assert abs(samples[0]) < 30 and abs(samples[-1]) < 30


def test_a_sound_goes_to_the_device_and_the_stream_is_closed_after(multimedia, qtbot, monkeypatch):
    monkeypatch.setattr(sound_player, "LONGEST_SOUND_MS", 1)
    player = sound_player.SoundPlayer()
    player.play("flip")
    sink = multimedia.QAudioSink.return_value
    sink.start.return_value.write.assert_called_once_with(frames("flip")[0])
    sink.reset.reset_mock()
    qtbot.waitUntil(lambda: sink.reset.called)


def test_without_a_device_nothing_is_opened(multimedia):
    multimedia.QMediaDevices.defaultAudioOutput().isNull.return_value = True
    sound_player.SoundPlayer().play("win")
    assert not multimedia.QAudioSink.called


def test_the_speaker_leaves_when_the_window_does():
    assert subprocess.run([sys.executable, *sounds._SPEAKER], input=b"", timeout=60).returncode == 0


def test_a_speaker_that_dies_is_started_again_but_not_for_ever(qtbot, monkeypatch, tmp_path):
    log = tmp_path / "heard"
    dying = "import sys; print(input(), file=open(sys.argv[1], 'a')); sys.exit(1)"
    monkeypatch.setattr(sounds, "_SPEAKER", ["-c", dying, str(log)])
    player = Sounds()
    for name in NAMES:
        player.play(name)
        qtbot.waitUntil(lambda: player._speaker.state().name == "NotRunning", timeout=30_000)
    assert log.read_text().split() == ["deal", "place", "flip"]


def test_a_wrong_name_is_an_error():
    with pytest.raises(ValueError, match="boom"):
        Sounds().play("boom")


@pytest.mark.skipif(not find_library("asound"), reason="needs ALSA's library")
def test_a_plain_install_plays_through_the_desktop(qtbot, monkeypatch, tmp_path):
    heard, config = tmp_path / "heard.raw", tmp_path / "alsa.conf"
    config.write_text(f'pcm.default {{ type file; slave.pcm {{ type null }} file "{heard}" }}')
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(config))
    monkeypatch.setenv("PULSE_SERVER", f"unix:{tmp_path / 'no-server'}")
    monkeypatch.setitem(sys.modules, "PySide6.QtMultimedia", None)
    sound_player.SoundPlayer().play("flip")
    qtbot.waitUntil(lambda: heard.exists() and heard.read_bytes().startswith(frames("flip")[0]))
