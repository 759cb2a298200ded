// In place of the text box: the ways to give a model a photo.

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { assetUrl } from "../../../engine/catalogue";
import { exampleUrl } from "../photos";
import { EXAMPLE_PHOTOS, examplePhoto, fileNameOf, isSamePhoto } from "../names";
import { usePage } from "../../../page/page";
import { useStore, useTranslation, useWording } from "../../../state/context";
import { Icon } from "../../../widgets/Icon";
import { IconButton } from "../../../widgets/IconButton";
import { Popup } from "../../../widgets/Popup";

interface ButtonProps {
  name: string;
  class: string;
  /** A phone then opens its camera. */
  capture?: true;
}

export function PhotoButton({ name, class: kind, capture }: ButtonProps): JSX.Element {
  const { open } = usePage().files;
  return (
    <label class={`${kind} file`}>
      {name}
      <input
        type="file"
        accept="image/*"
        capture={capture && "environment"}
        onChange={({ currentTarget }) => {
          void open([...(currentTarget.files ?? [])]);
          currentTarget.value = "";
        }}
      />
    </label>
  );
}

/** The camera is on only while this is shown. */
function Viewfinder({ close }: { close(): void }): JSX.Element {
  const t = useWording();
  const { open } = usePage().files;
  const video = useRef<HTMLVideoElement>(null);
  const [state, setState] = useState<"asking" | "on" | "refused">("asking");
  useEffect(() => {
    const asked = navigator.mediaDevices.getUserMedia({ video: true });
    asked.then(
      (stream) => video.current && Object.assign(video.current, { srcObject: stream }),
      () => setState("refused"),
    );
    const stop = (stream: MediaStream): void =>
      stream.getTracks().forEach((track) => void track.stop());
    return () => void asked.then(stop, () => {});
  }, []);
  const take = (shown: HTMLVideoElement): void => {
    const canvas = Object.assign(document.createElement("canvas"), {
      width: shown.videoWidth,
      height: shown.videoHeight,
    });
    canvas.getContext("2d")?.drawImage(shown, 0, 0);
    canvas.toBlob((blob) => blob && open([new File([blob], "camera.png")]));
    close();
  };
  if (state === "refused")
    return <p role="alert">{t("There is no camera, or the browser may not use it.")}</p>;
  return (
    <>
      <video ref={video} autoplay muted playsinline onPlaying={() => setState("on")} />
      <button
        type="button"
        class="primary"
        disabled={state !== "on"}
        onClick={() => video.current && take(video.current)}
      >
        {t("Take the photo")}
      </button>
    </>
  );
}

function Camera(): JSX.Element | null {
  const t = useWording();
  if (matchMedia("(pointer: coarse)").matches)
    return <PhotoButton name={t("Camera")} class="examples-button" capture />;
  // Browsers offer no camera on plain http.
  if (!isSecureContext) return null;
  return (
    <Popup class="camera" title={t("Camera")} button={t("Camera")}>
      {(close) => <Viewfinder close={close} />}
    </Popup>
  );
}

/** The user's own photos, and then the examples. */
function Examples({ close }: { close(): void }): JSX.Element {
  const t = useWording();
  const { navigate, param } = useStore();
  const { forNewRun } = useTranslation();
  const { album } = usePage().work;
  const choice = (name: string, image: string, title: string, note: JSX.Element): JSX.Element => (
    <button
      type="button"
      onClick={() => {
        navigate(forNewRun({ text: name }));
        close();
      }}
    >
      <img src={image} alt="" />
      <b>{title}</b>
      {note}
    </button>
  );
  const remove = (name: string): void => {
    if (isSamePhoto(param.text.peek(), name)) navigate(forNewRun({ text: EXAMPLE_PHOTOS[0].name }));
    void album.remove(name);
  };
  return (
    <>
      <ul class="choices photos">
        {album.listed.value.map(({ name, thumbnail }) => (
          <li key={name} class="offer">
            {choice(name, thumbnail, fileNameOf(name), <span class="note">{t("your photo")}</span>)}
            <IconButton
              icon="close"
              name={t("Remove {name}", { name: fileNameOf(name) })}
              onClick={() => remove(name)}
            />
          </li>
        ))}
        {EXAMPLE_PHOTOS.map(({ name, path, shows, credit }) => (
          <li key={name}>
            {choice(
              name,
              assetUrl(exampleUrl(path)),
              t(shows),
              <span class="note" lang="en">
                {credit}
              </span>,
            )}
          </li>
        ))}
      </ul>
      <p class="note">
        {t(
          "You can also drop or paste a photo. It is stored in this browser, and never leaves it.",
        )}
      </p>
    </>
  );
}

export function PhotoChoice(): JSX.Element {
  const t = useWording();
  const { text } = useStore().param;
  const example = examplePhoto(text.value);
  return (
    <div class="field photo-choice">
      <span class="photo-name" data-tip={example?.credit}>
        {example ? t(example.shows) : fileNameOf(text.value)}
      </span>
      <PhotoButton name={t("Your photo…")} class="examples-button" />
      <Camera />
      <Popup
        class="examples"
        title={t("Photos")}
        button={
          <>
            {t("Photos")} <Icon name="down" />
          </>
        }
      >
        {(close) => <Examples close={close} />}
      </Popup>
    </div>
  );
}
