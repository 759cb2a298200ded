// Keeps the second click of a double click from acting on something that the user never aimed at.
//
// The first click may remove a row or close a sheet, and another control is then under the pointer.
// So a repeated click counts only on the control that got the first, as on "Next step". A control
// with `data-once` takes no repeated click at all. That is for one which stays in its place and then
// acts on the next thing, and for one whose action nobody wants twice.

const CONTROLS = "button, a, label, summary";
/** A tap repeats the last one within this time and this distance. */
const DOUBLE_TAP = { ms: 350, pixels: 24 };

function isDoubleTap(last: PointerEvent | undefined, press: PointerEvent): boolean {
  return (
    last !== undefined &&
    press.pointerType === "touch" &&
    press.timeStamp - last.timeStamp < DOUBLE_TAP.ms &&
    Math.hypot(press.clientX - last.clientX, press.clientY - last.clientY) < DOUBLE_TAP.pixels
  );
}

export function guardDoubleClicks(root: HTMLElement): void {
  let first: Element | null = null;
  let lastPress: PointerEvent | undefined;
  /** Not every browser counts taps in a click's `detail`. */
  let tappedAgain = false;

  const onPress = (press: PointerEvent): void => {
    tappedAgain = isDoubleTap(lastPress, press);
    lastPress = press;
  };
  const onClick = (click: MouseEvent): void => {
    // A click by a key or by a script has no `detail`.
    if (click.detail === 0) return;
    const control = (click.target as Element).closest(CONTROLS);
    if (click.detail === 1 && !tappedAgain) first = control;
    else if (control !== first || control?.hasAttribute("data-once")) {
      click.stopPropagation();
      click.preventDefault();
    }
  };
  root.addEventListener("pointerdown", onPress, { capture: true });
  root.addEventListener("click", onClick, { capture: true });
}
