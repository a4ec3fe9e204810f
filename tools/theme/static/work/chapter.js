// In a chapter: a box to tick after each section, a line that says what is done, and her place.
if (window.Progress.here) {
  const { element, link } = window.Page;
  const { set, watch } = window.Work;
  const { address, here, mainLine, sectionDone } = window.Progress;
  const nodeOf = (section) => document.getElementById(section.id);

  for (const section of here.sections) {
    const box = element("input", { type: "checkbox", ariaLabel: `Done: ${section.title}` });
    box.onchange = () => set("section", section.label, { done: box.checked });
    nodeOf(section).append(element("label", { className: "section-done" }, box, "Done"));
    watch(() => {
      box.checked = sectionDone(section);
    });
  }

  const line = document.querySelector(".chapter-progress");
  watch(() => {
    const { done, of, left } = mainLine(here);
    line.replaceChildren(`Main line: ${done} of ${of} sections done.`);
    if (done && left.length) line.append(" ", link("Continue", address(here, left[0])));
    if (window.OUTLINE.hasWorkPage)
      line.append(done && left.length ? " · " : " ", link("Your work", "your-work.html"));
  });

  let pause = null;
  const notePlace = () => {
    const reached = (part) => nodeOf(part).getBoundingClientRect().top < innerHeight / 2;
    const part = [...here.sections, ...here.exercises].findLast(reached);
    if (part) set("place", "last", { section: part.label });
  };
  addEventListener("scroll", () => {
    clearTimeout(pause);
    pause = setTimeout(notePlace, 500);
  });
}
