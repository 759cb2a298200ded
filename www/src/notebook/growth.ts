// A notebook scrolls, so a figure grows until its network needs no vertical scroll bar of its own.

/** Room for a horizontal scroll bar. */
const SCROLL_BAR = 12;

/** Keeps `--needed` on `frame` at the network's least height. Gives a function that stops this. */
export function growWithNetwork(frame: HTMLElement): () => void {
  let [level, needed, pending] = ["", 0, 0];

  function measure(): void {
    const drawing = frame.querySelector<HTMLElement>(".drawing");
    const height = drawing?.querySelector<HTMLElement>(".plot")?.offsetHeight ?? 0;
    // It shrinks only for another level, so that typing does not move the cells below.
    if (drawing && drawing.dataset.level !== level) {
      level = drawing.dataset.level ?? "";
      needed = 0;
    }
    if (drawing && height > drawing.clientHeight) needed = height + SCROLL_BAR;
    frame.style.setProperty("--needed", `${needed}px`);
  }

  const soon = (): void => {
    cancelAnimationFrame(pending);
    pending = requestAnimationFrame(measure);
  };
  const [contents, size] = [new MutationObserver(soon), new ResizeObserver(soon)];
  contents.observe(frame, { childList: true, subtree: true });
  size.observe(frame);
  return () => {
    contents.disconnect();
    size.disconnect();
  };
}
