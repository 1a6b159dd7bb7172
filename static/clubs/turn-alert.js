// A chime and a mark in the tab's title when it is the player's turn.

const title = document.title;
let audio, lastTurn;

// Browsers allow sound only after the person has touched the page.
for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, () => (audio ??= new AudioContext()).resume());

function chime() {
  if (!audio || document.documentElement.dataset.sound !== "on") return;
  [660, 880].forEach((pitch, index) => {
    const start = audio.currentTime + 0.12 * index;
    const [tone, volume] = [new OscillatorNode(audio, { frequency: pitch }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.15, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.35);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.35);
  });
}

/** `turn` names the player's decision, if they have one. */
export function alertTurn(turn) {
  document.title = turn ? `● Your turn · ${title}` : title;
  if (turn && turn !== lastTurn) chime();
  lastTurn = turn;
}
