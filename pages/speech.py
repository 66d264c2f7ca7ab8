"""What does this one speech do, sentence by sentence?"""

from polispeech.ui.page import page
from polispeech.ui.speech.pick import pick_speech
from polispeech.ui.speech.views import show_speech

with page("pages/speech.py") as workspace:
    if speech := pick_speech(workspace):
        show_speech(workspace, speech)
