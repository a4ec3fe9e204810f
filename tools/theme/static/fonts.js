// Shows the text when its fonts have come, since in any other font its lines break elsewhere.
{
  const PATIENCE = 1000; // Milliseconds. On a slower network, text that moves is better than none.
  // A browser would ask for each only on meeting its text.
  const FONTS = [
    '1em "Source Serif 4"',
    'italic 1em "Source Serif 4"',
    '1em "Source Sans 3"',
    "1em KaTeX_Main",
    "italic 1em KaTeX_Math",
  ];

  const { dataset } = document.documentElement;
  const show = () => delete dataset.awaitingFonts;
  dataset.awaitingFonts = "";
  Promise.allSettled(FONTS.map((font) => document.fonts.load(font))).then(show);
  setTimeout(show, PATIENCE);
}
