// A deck as a link, a QR code or a file.

import type { JSX } from "preact";
import { save } from "../../export/data";
import { count } from "../../language/format";
import { usePage } from "../../page/page";
import type { Deck } from "../../slides/deck";
import { deckFile } from "../../slides/file";
import { deckFragment } from "../../slides/link";
import { needsOf } from "../../slides/view";
import { useWording } from "../../state/context";
import { CopyLink } from "../chrome/CopyLink";
import { QrCode } from "../chrome/QrCode";

/** Some chat and mail programs cut a longer link. */
const SAFE_LINK = 2000;

export function SaveDeck({ deck }: { deck: Deck }): JSX.Element {
  const t = useWording();
  const onClick = (): void => {
    const file = deckFile(deck);
    save(file.name, file);
  };
  return (
    <button type="button" class="action" data-once onClick={onClick}>
      {t("Save as a file")}
    </button>
  );
}

export function ShareDeck(): JSX.Element {
  const t = useWording();
  const { decks, packed } = usePage().slides;
  const deck = decks.shown.value;
  if (!deck?.slides.length) return <p>{t("There are no slides to share yet.")}</p>;
  if (packed.value === undefined) return <p aria-busy="true">…</p>;
  const url = packed.value && new URL(deckFragment(packed.value), location.href).href;
  const files = [...new Set(deck.slides.flatMap(({ view }) => needsOf(view).files))];
  const alsoNeeded =
    files.length > 0 &&
    t("Whoever opens it needs the file {model} too.", { model: t.listed(files) });
  if (!url)
    return (
      <>
        <p>
          {t("This deck is too long for a link. Send it as a file.")} {alsoNeeded}
        </p>
        <div class="actions">
          <SaveDeck deck={deck} />
        </div>
      </>
    );
  return (
    <>
      <CopyLink url={url} actions={<SaveDeck deck={deck} />}>
        {t("The link and the file hold the whole deck as it is now, with its answers.")}{" "}
        {url.length > SAFE_LINK &&
          t("The link has {length} characters. If a program cuts it, send the file.", {
            length: count(url.length),
          })}{" "}
        {alsoNeeded}
      </CopyLink>
      <details>
        <summary>{t("QR code")}</summary>
        <QrCode />
      </details>
    </>
  );
}
