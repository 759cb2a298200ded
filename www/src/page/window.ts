// Connects the page's state to the window: its language, dropped files, and the projector.

import { effect } from "@preact/signals";
import { localeOf } from "../language/language";
import { wordingIn } from "../language/wording";
import type { PageState } from "./page";
import { isWeights } from "./pytorch";

/** The presenter's layout is made for this size, and is then zoomed. A tab with no pages is wider. */
const STAGE = { width: 800, tabWidth: 1024, height: 600 };

export function followLanguage({ language }: PageState): void {
  effect(() => {
    const t = wordingIn(language.value);
    document.documentElement.lang = localeOf(t.language).tag;
    document.title = t("Unrolled: watch a neural network translate");
  });
}

const isPicture = ({ type }: File): boolean => type.startsWith("image/");

export function acceptDrops({ tab, tabs, files }: PageState): void {
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    const dropped = [...(event.dataTransfer?.files ?? [])];
    if (!dropped[0]) return;
    event.preventDefault();
    if (
      tab.peek() !== "train" ||
      dropped.some(isWeights) ||
      /\.json$/i.test(dropped[0].name) ||
      isPicture(dropped[0])
    )
      return void files.openFile(...dropped);
    void tabs.train.training.openFiles(dropped);
    tabs.train.store.amend({ task: "own", sheet: "pairs", watch: null });
  });
  addEventListener("paste", (event) => {
    // A slide holds no image, and a photo must not change the page behind its form.
    if (document.querySelector("dialog[open]")) return;
    const { files: pasted = [], types = [] } = event.clipboardData ?? {};
    // A word processor puts a picture of the copied text beside the text.
    const typing =
      event.target instanceof HTMLTextAreaElement || event.target instanceof HTMLInputElement;
    if (!(typing && types.some((type) => type === "text/plain")))
      void files.openPhoto([...pasted].find(isPicture));
  });
}

/** Zooms the presenter's layout to the screen, and ends presenting and full screen together. */
export function followScreen({ presenting, pages, tabs }: PageState): void {
  const fit = (): void => {
    const width = pages.value ? STAGE.width : STAGE.tabWidth;
    const zoom = Math.min(innerWidth / width, innerHeight / STAGE.height);
    document.documentElement.style.setProperty("--stage-zoom", String(Math.max(1, zoom)));
  };
  effect(fit);
  addEventListener("resize", fit);
  document.addEventListener("fullscreenchange", () => {
    if (!document.fullscreenElement) tabs.lesson.store.amend({ present: false });
  });
  effect(() => {
    if (!presenting.value && document.fullscreenElement) void document.exitFullscreen();
  });
}
