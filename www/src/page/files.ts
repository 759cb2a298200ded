// Files that the user brings. They are read here, and go nowhere.

import { type ReadonlySignal, type Signal, signal } from "@preact/signals";
import { writeFragment } from "../address/fragment";
import { DEFAULTS, FILE, type Params, readerSettings } from "../address/params";
import { paramsOf } from "../address/spec";
import { siteModel } from "../engine/catalogue";
import type { Engines } from "../engine/engines";
import { MissingFile, MissingPhoto } from "../engine/errors";
import { isPhoto, isSamePhoto, PHOTO_MODEL } from "../examples/photos";
import { MAX_MODEL_BYTES, TRACE_FORMAT, type Trace } from "../protocol/engine";
import { type AnyFault, FaultError, faultOf, rootCause } from "../protocol/faults";
import { isDeckFile } from "../slides/file";
import type { ParamStore } from "../state/store";
import type { TranslationState } from "../state/translation";
import type { PageNavigation } from "./navigation";
import { createPytorchImport, isPickle, isWeights } from "./pytorch";
import type { StoredWork } from "./work";

export interface UserFiles {
  /** Why the last file could not be used. The page carries on with the model that it had. */
  fileFault: Signal<AnyFault | null>;
  /** Opens a model file, a saved trace, a deck or a photo, or the files of a PyTorch model. */
  openFile(...files: File[]): Promise<void>;
  openPhoto(file: File | undefined): Promise<void>;
  openDeck(...files: File[]): Promise<void>;
}

export function createUserFiles(
  { models, withEngine, createTrainer }: Engines,
  { library, album }: StoredWork,
  navigation: PageNavigation,
  shown: ReadonlySignal<{ store: ParamStore; translation: TranslationState }>,
  openModel: (model: string, changes?: Partial<Params>) => void,
  openDeck: (file: File) => Promise<void>,
): UserFiles {
  const fileFault = signal<AnyFault | null>(null);
  const pytorch = createPytorchImport(createTrainer());

  async function openModelFile(file: File): Promise<void> {
    const bytes = new Uint8Array(await file.arrayBuffer());
    const info = await withEngine("cpu", (client) => client.check(bytes));
    const { store, translation } = shown.peek();
    // If a link was waiting for its file, the link's other parameters stay, whatever the file is
    // called now.
    const awaited =
      translation.runner.error.peek() instanceof MissingFile ||
      (translation.otherWeights.peek() && store.params.peek().weights === info.fingerprint);
    pytorch.forget();
    const stored = library.add({ name: file.name, info }, bytes);
    const model = library.nameOf({ name: file.name, info });
    if (awaited) store.amend({ model });
    else openModel(model);
    await stored;
  }

  /** A trace's link, which names its model as the page knows it now. */
  function fragmentOf({
    unrolled_trace,
    model: { card, fingerprint },
    spec,
    picked,
  }: Trace & { picked?: { ids: number[] } }): string | null {
    if (!(unrolled_trace >= 1 && unrolled_trace <= TRACE_FORMAT)) return null;
    const name = String((card as { name?: unknown } | null)?.name ?? "model");
    const [own] =
      Object.entries(models.ownModels.peek()).find(
        ([, info]) => info.fingerprint === fingerprint,
      ) ?? [];
    const file = isWeights({ name }) ? name : `${name}.safetensors`;
    const model = own ?? (siteModel(name) ? name : FILE + file);
    return writeFragment({
      ...DEFAULTS,
      ...readerSettings(navigation.params.peek()),
      ...paramsOf(spec),
      hypothesis: picked?.ids ?? [],
      model,
      weights: fingerprint,
    });
  }

  /** A spec and a model decide a run, so a saved trace is opened by making it again. */
  async function openTrace(file: File): Promise<void> {
    const fragment = await new Response(file)
      .json()
      .then(fragmentOf)
      .catch(() => null);
    if (!fragment) throw new FaultError({ code: "not_a_trace" });
    // As a link, it is checked like any other.
    navigation.follow(fragment);
  }

  /** A photo goes to the model for photos that is on screen, or else to the site's. */
  async function showPhoto(file: File): Promise<void> {
    // Once the photo is there, the run that lacked it begins again and has no error.
    const { translation: before, store: asking } = shown.peek();
    const awaited = before.runner.error.peek() instanceof MissingPhoto && asking.param.text.peek();
    const { name: text, stored } = await album.add(file);
    const { store, translation } = shown.peek();
    const present = store.params.peek();
    if (!isPhoto(present.text) || !store.active.peek() || present.tab === "compare")
      openModel(PHOTO_MODEL, { text });
    else if (isSamePhoto(present.text, text)) translation.runner.retry();
    // A link that was waiting for its photo keeps its other parameters, whatever the file is now.
    else store.navigate(present.text === awaited ? { text } : translation.forNewRun({ text }));
    await stored;
  }

  /** While a photo is on screen, a file of an unknown kind is taken for another. */
  function openerOf({ name, type }: File): (file: File) => Promise<void> {
    if (/\.json$/i.test(name)) return openTrace;
    if (/\.safetensors$/i.test(name)) return openModelFile;
    const isPicture = type.startsWith("image/") || /\.(jpe?g|png|webp|hei[cf])$/i.test(name);
    return isPicture || isPhoto(shown.peek().store.params.peek().text) ? showPhoto : openModelFile;
  }

  /** Opens the first weights among the files, or else the first file, as what its name says. */
  async function openAny(file: File, all: File[]): Promise<void> {
    const convert = async (): Promise<void> => openModelFile(await pytorch.convert(all));
    if (await isDeckFile(file)) return openDeck(file);
    if (isPickle(file)) return convert();
    try {
      await openerOf(file)(file);
    } catch (error) {
      const fault = rootCause(faultOf(error));
      const isStateDict = fault.code === "metadata_missing" && fault.key === "unrolled_format";
      const isVocabulary = pytorch.isWaiting() && /\.(json|txt|vocab)$/i.test(file.name);
      if (isStateDict || isVocabulary) return convert();
      throw error;
    }
  }

  async function open(all: File[], opener: typeof openAny): Promise<void> {
    const file = all.find(isWeights) ?? all[0];
    if (!file) return;
    try {
      if (all.some(({ size }) => size > MAX_MODEL_BYTES))
        throw new FaultError({ code: "file_too_large", mib: MAX_MODEL_BYTES >> 20 });
      await opener(file, all);
      fileFault.value = null;
    } catch (error) {
      fileFault.value = { code: "file_not_opened", file: file.name, cause: faultOf(error) };
    }
  }

  return {
    fileFault,
    openFile: (...files) => open(files, openAny),
    openPhoto: (file) => open(file ? [file] : [], showPhoto),
    openDeck: (...files) => open(files.slice(0, 1), openDeck),
  };
}
