import type { JSX } from "preact";
import type { Stop } from "../../protocol/engine";
import { useWording } from "../../state/context";

/** Stands right after an output that did not end by itself. */
export function StopMark({ stopped }: { stopped: Stop | undefined }): JSX.Element | null {
  const t = useWording();
  if (!stopped) return null;
  return <span class="stop-mark">{t(stopped === "loop" ? "stopped in a loop" : "cut off")}</span>;
}
