// The server sends the table as it ends up, with a frame for each moment on the way there.

const MILLISECONDS_A_FRAME = { slow: 900, normal: 450, fast: 180, instant: 0 };

function draw(stage, frame) {
  stage.querySelector("[data-pot]").textContent = frame.pot;
  stage.querySelector("[data-pot-in-bets]").textContent = frame.pot_in_bets;
  stage.querySelector("[data-rake]").textContent = frame.rake;
  const boardSize = frame.street && frame.street + 2;
  stage.querySelectorAll(".board .card").forEach((card, index) => {
    card.classList.toggle("undealt", index >= boardSize);
  });
  for (const move of stage.querySelectorAll(".so-far :is([data-after], [data-street])")) {
    move.classList.toggle("to-come", move.dataset.after > frame.actions || move.dataset.street > frame.street);
  }
  for (const seat of stage.querySelectorAll(".seat[data-seat]")) {
    const number = Number(seat.dataset.seat);
    const [stack, bet, label, kind] = frame.seats[number];
    seat.querySelector("[data-stack]").textContent = stack;
    seat.querySelector("[data-bet]").textContent = bet;
    seat.querySelector("[data-label]").textContent = label;
    seat.dataset.did = kind;
    seat.classList.toggle("acting", number === frame.actor);
  }
}

/** Show the frames in order. Returns a function that skips to the end. */
export function animate(stage, frames, whenDone) {
  const pause = MILLISECONDS_A_FRAME[document.documentElement.dataset.speed];
  let timer;

  function finish() {
    if (!stage.classList.contains("playing")) return;
    clearTimeout(timer);
    draw(stage, { ...frames.at(-1), actor: null });
    stage.classList.remove("playing");
    whenDone();
  }

  function show(index) {
    if (index === frames.length - 1) return finish();
    const frame = frames[index];
    draw(stage, frame);
    const isFold = frame.actor !== null && frame.seats[frame.actor][3] === "fold";
    timer = setTimeout(show, isFold ? pause / 2 : pause, index + 1);
  }

  if (pause && frames.length > 1) {
    stage.classList.add("playing");
    show(0);
    for (const card of stage.querySelectorAll(".board .card:not(.undealt)")) card.classList.add("seen");
  } else {
    whenDone();
  }
  return finish;
}
