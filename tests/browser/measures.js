// What is wrong with a page as it is drawn. Each measure gives a list of faults, in words.
(() => {
  const all = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
  const box = (element) => element.getBoundingClientRect();
  const name = (element) => `${element.closest(".seat")?.classList[1] ?? ""} ${element.getAttribute("class") ?? element.tagName} "${element.textContent.trim().slice(0, 20)}"`;

  // A closed part is measured too, since a tap would show it.
  function* texts() {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const { data, parentElement } = walker.currentNode;
      if (data.trim() && !parentElement.closest("script, noscript, textarea, option, .unseen")) yield [data, parentElement];
    }
  }

  function smallText() {
    const sizeOf = (element) => {
      const scale = element.checkVisibility() && element.getScreenCTM?.();
      return parseFloat(getComputedStyle(element).fontSize) * (scale ? Math.hypot(scale.a, scale.b) : 1);
    };
    const small = [...texts()].filter(([, element]) => sizeOf(element) < 10.99);
    return small.slice(0, 5).map(([, element]) => `${name(element)} is ${sizeOf(element).toFixed(1)} px`);
  }

  function breakableAmounts() {
    const loose = [...texts()].filter(([text, element]) => /[−+][$€£]\d/.test(text) && getComputedStyle(element).whiteSpace !== "nowrap");
    return loose.map(([text]) => `an amount can break in "${text.trim()}"`);
  }

  function overlaps() {
    const isDrawn = (each) => getComputedStyle(each).clipPath === "none";
    const parts = all(".felt :is(.plate, .hole, .backs, .avatar, .did, .bet, .clock, .dealer, .vacant, .pot, .board, .side-pots, .rake, .tags), .hand-name, .table-bar > *, .brand, .menu-button, .actions > *, .sizing > *").filter(isDrawn);
    // Within a seat, the cards and the face tuck behind the plate, and the label and the button are pinned on.
    const isTucked = (...pair) =>
      pair[0].closest(".player")?.contains(pair[1]) &&
      !(pair.some((each) => each.matches(".clock, .dealer, .bet")) && pair.some((each) => each.matches(".hole, .backs")));
    return parts.flatMap((one, index) =>
      parts.slice(index + 1).flatMap((other) => {
        const [a, b] = [box(one), box(other)];
        const depth = Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top);
        return depth > 1 && !isTucked(one, other) ? [`${name(one)} is ${depth.toFixed(0)} px over ${name(other)}`] : [];
      }),
    );
  }

  function outOfSight() {
    const parts = all(".table-bar h1, .plate, .hole, .board, .pot, .clock, .dealer, .actions > *, .sizing > *, .stepper a, .offer button, .last-grade, .last-grade + * .advice > :first-child");
    return parts.flatMap((part) => {
      const { left, top, right, bottom } = box(part);
      if (left < 0 || top < -0.5 || right > innerWidth + 0.5 || bottom > innerHeight + 0.5) return [`${name(part)} is off the screen`];
      const cover = [(top + bottom) / 2, bottom - 6].map((y) => document.elementFromPoint((left + right) / 2, y)).find((each) => !part.contains(each) && !each.closest(".last-move"));
      return cover ? [`${name(part)} is behind ${name(cover)}`] : [];
    });
  }

  const cutShort = () =>
    all(".table-bar h1, .about, .tags > *, .actions > *, .sizing button, .stepper a, .segments")
      .filter((each) => each.scrollWidth > each.clientWidth + 1)
      .map((each) => `${name(each)} is cut short`);

  const smallTargets = () =>
    [...all(".actions > *, .stepper a, .menu-button").map((each) => [each, 44]), ...all(".sizing > *, .table-bar button, button.vacant").map((each) => [each, 34])]
      .filter(([each, least]) => Math.min(box(each).width, box(each).height) < least - 0.5)
      .map(([each]) => `${name(each)} is too small to tap`);

  const sideways = () => (document.documentElement.scrollWidth > innerWidth ? ["it scrolls sideways"] : []);

  return { sideways, smallText, breakableAmounts, overlaps, outOfSight, cutShort, smallTargets };
})()
