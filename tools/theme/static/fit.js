// Fits what is too wide for the column: a formula by shrinking, and then anything by scrolling.
{
  const SMALLEST = 0.72; // Smaller formulas are harder to read than ones that scroll.
  const overflows = (box) => box.scrollWidth > box.clientWidth + 1;
  // KaTeX breaks a line only between these.
  const pieces = (box) => [...box.querySelectorAll(".katex-base")];

  window.fitFormulas = (root) => {
    // Measuring the inside of a closed fold would lay it out.
    const shown = (selector) =>
      [...root.querySelectorAll(selector)].filter(
        (box) => !box.closest("details:not([open]) > :not(summary)"),
      );

    const displays = shown("tex-math[display]");
    for (const box of displays) box.firstChild.style.fontSize = "";
    const scales = displays.map((box) => overflows(box) && box.clientWidth / (box.scrollWidth + 4));
    const inline = shown("tex-math:not([display])");
    const wide = inline.map((box) => {
      const room = box.closest("p, li, dd, div, main, body").clientWidth - 12;
      return pieces(box).some((piece) => piece.offsetWidth > room) && !box.closest("table");
    });
    displays.forEach((box, i) => {
      if (scales[i]) box.firstChild.style.fontSize = `${Math.max(scales[i], SMALLEST)}em`;
    });
    for (const [i, box] of inline.entries()) {
      box.classList.toggle("wide", wide[i]);
      if (!wide[i]) box.removeAttribute("tabindex");
    }

    // Whatever scrolls must be within reach of the keyboard.
    const boxes = shown("pre, .table, tex-math:is([display], .wide)");
    const scrolls = boxes.map(overflows);
    boxes.forEach((box, i) => {
      if (scrolls[i]) box.tabIndex = 0;
      else box.removeAttribute("tabindex");
    });
  };

  addEventListener("load", async () => {
    try {
      await document.fonts.ready;
      window.fitFormulas(document);
      addEventListener("resize", () => window.fitFormulas(document));
      addEventListener("toggle", ({ target }) => window.fitFormulas(target), true);
      dispatchEvent(new Event("fitted"));
    } finally {
      document.documentElement.dataset.ready = ""; // Printing and the tests wait for this.
    }
  });
}
