// The present link as a QR code, with an address that students' phones can reach.

import type { JSX } from "preact";
import { encode } from "uqr";
import { writeFragment } from "../../address/fragment";
import { isLoopback, publicPage } from "../../address/public";
import { usePage } from "../../page/page";
import { deckFragment } from "../../slides/link";
import { useWording } from "../../state/context";
import { TextField } from "../../widgets/fields";

/** A denser code does not scan from across a room. */
const LONGEST = 1200;

function Modules({ text }: { text: string }): JSX.Element {
  const t = useWording();
  const { data, size } = encode(text, { border: 4 });
  const dark = data.flatMap((row, y) => row.map((on, x) => (on ? `M${x},${y}h1v1h-1z` : "")));
  return (
    <svg
      viewBox={`0 0 ${size} ${size}`}
      shape-rendering="crispEdges"
      role="img"
      aria-label={t("QR code of this link")}
    >
      <rect width={size} height={size} fill="#fff" />
      <path d={dark.join("")} fill="#000" />
    </svg>
  );
}

export function QrCode(): JSX.Element {
  const t = useWording();
  const { params, tab, slides, publicAddress, setPublicAddress } = usePage();
  const page = publicPage(publicAddress.value.trim() || location.href);
  const onSlides = tab.value === "slides";
  const packed = onSlides ? slides.packed.value : null;
  const ofDeck = packed && deckFragment(packed, slides.talk.index.value);
  const holdsDeck = ofDeck && page && new URL(ofDeck, page).href.length <= LONGEST;
  const shown = onSlides ? slides.stage.state.value.store.params.value : params.value;
  // A student's phone chooses its own language and engine, and does not present.
  const fragment = holdsDeck
    ? ofDeck
    : writeFragment({ ...shown, present: false, lang: null, backend: "auto" });
  const url = page && new URL(fragment, page).href;
  return (
    <div class="qr-code">
      {!url ? (
        <p role="alert">{t("That is not a web address.")}</p>
      ) : onSlides && !holdsDeck && !slides.talk.slide.value?.view ? (
        <p role="alert">{t("This deck is too long for a QR code.")}</p>
      ) : url.length > LONGEST ? (
        <p role="alert">{t("This link is too long for a QR code. Shorten the sentence.")}</p>
      ) : (
        <>
          <Modules text={url} />
          <p class="note encoded" translate={false}>
            <b>{url.slice(0, -fragment.length)}</b>
            {fragment}
          </p>
          {onSlides && !holdsDeck && (
            <p class="note">
              {t("This deck is too long for a QR code.")}{" "}
              {t("This code opens only the picture that is on screen.")}
            </p>
          )}
        </>
      )}
      <TextField
        label={t("Public address")}
        hint={location.origin + location.pathname}
        value={publicAddress.value}
        onChange={setPublicAddress}
      />
      {page && isLoopback(page) && (
        <p class="note">
          {t("Phones cannot reach this address. Enter one where this page is published.")}
        </p>
      )}
    </div>
  );
}
