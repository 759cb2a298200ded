// In place of the text box: the ways to give a model a photo.

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { assetUrl, versioned } from "../../../engine/catalogue";
import { useStore, useTranslation, useWording } from "../../../state/context";
import { Icon } from "../../../widgets/Icon";
import { IconButton } from "../../../widgets/IconButton";
import { Popup } from "../../../widgets/Popup";
import type { OwnSources } from "../../view";
import { PHOTO } from "../kind";
import { EXAMPLE_PHOTOS, examplePhoto, fileNameOf, isSamePhoto } from "../names";

type Opens = Pick<OwnSources, "open">;

interface ButtonProps extends Opens {
  name: string;
  class: string;
  /** A phone then opens its camera. */
  capture?: true;
}

function PhotoButton({ name, class: kind, capture, open }: ButtonProps): JSX.Element {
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

export function PhotoWanted({ open }: Opens): JSX.Element {
  const t = useWording();
  return <PhotoButton name={t("Choose the photo…")} class="action" open={open} />;
}

/** The camera is on only while this is shown. */
function Viewfinder({ open, close }: Opens & { close(): void }): JSX.Element {
  const t = useWording();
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

function Camera({ open }: Opens): JSX.Element | null {
  const t = useWording();
  if (matchMedia("(pointer: coarse)").matches)
    return <PhotoButton name={t("Camera")} class="examples-button" open={open} capture />;
  // Browsers offer no camera on plain http.
  if (!isSecureContext) return null;
  return (
    <Popup class="camera" title={t("Camera")} button={t("Camera")}>
      {(close) => <Viewfinder open={open} close={close} />}
    </Popup>
  );
}

/** The user's own photos, and then the examples. */
function Examples({ album, close }: Pick<OwnSources, "album"> & { close(): void }): JSX.Element {
  const t = useWording();
  const { navigate, param } = useStore();
  const { forNewRun } = useTranslation();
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
              assetUrl(versioned(path)),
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

export function PhotoChoice({ open, album }: OwnSources): JSX.Element {
  const t = useWording();
  const { text } = useStore().param;
  return (
    <div class="field photo-choice">
      <span class="photo-name" data-tip={examplePhoto(text.value)?.credit}>
        {PHOTO.title(t, text.value)}
      </span>
      <PhotoButton name={t("Your photo…")} class="examples-button" open={open} />
      <Camera open={open} />
      <Popup
        class="examples"
        title={t("Photos")}
        button={
          <>
            {t("Photos")} <Icon name="down" />
          </>
        }
      >
        {(close) => <Examples album={album} close={close} />}
      </Popup>
    </div>
  );
}
