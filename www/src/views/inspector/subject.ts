import type { Link, Place } from "../../state/link";
import type { Scene } from "../../trace/scene";

/** What each of the inspector's pages is given. */
export interface Subject {
  scene: Scene;
  place: Place;
  link: Link;
  /** Of the page's content. */
  width: number;
}
