// The page is enlarged with CSS `zoom` on a large screen and for a projector. Browsers without
// `currentCSSZoom`, such as Safari before 26.4, also measure a zoomed element in its own pixels,
// where the others use the window's. These two functions give the same answers in both.

/** How many of the window's pixels one of the element's is. */
export function zoomOf(element: Element): number {
  if (element.currentCSSZoom) return element.currentCSSZoom;
  const own = Number(getComputedStyle(element).zoom) || 1;
  return element.parentElement ? own * zoomOf(element.parentElement) : own;
}

/** The element's box in the window's pixels, which are those of a pointer event. */
export function boxInWindow(element: Element): DOMRect {
  const box = element.getBoundingClientRect();
  if (element.currentCSSZoom) return box;
  const zoom = zoomOf(element);
  return new DOMRect(box.x * zoom, box.y * zoom, box.width * zoom, box.height * zoom);
}
