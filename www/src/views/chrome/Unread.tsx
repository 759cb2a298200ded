import type { JSX } from "preact";
import { count } from "../../language/format";
import { MAX_LINK } from "../../protocol/engine";
import { useStore, useWording } from "../../state/context";

/** What could not be used of a link. */
export function Unread(): JSX.Element | null {
  const t = useWording();
  const { linkFaults, ofSlide } = useStore();
  const { unread, tooLong } = linkFaults.value;
  if (tooLong)
    return (
      <p role="alert">
        {t("This link is over the limit of {most} characters, so it was not read.", {
          most: count(MAX_LINK),
        })}
      </p>
    );
  if (unread.length === 0) return null;
  const ignored = unread.map((pair) => (pair.length > 40 ? `${pair.slice(0, 40)}…` : pair));
  return (
    <p role="alert">
      {t(
        ofSlide
          ? "Part of this slide could not be used: {ignored}"
          : "Part of this link could not be used: {ignored}",
        { ignored: ignored.join(", ") },
      )}
    </p>
  );
}
