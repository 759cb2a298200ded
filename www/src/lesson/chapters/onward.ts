import { EXAMPLE_PHOTOS, PHOTO_MODEL } from "../../sources/photo/names";
import type { Chapter } from "../step";

export const ONWARD: Chapter = {
  title: "lesson.chapter.onward",
  params: {},
  steps: [
    {
      id: "uses",
      title: "lesson.uses.title",
      text: "lesson.uses.text",
      slide: "lesson.uses.slide",
      params: { model: PHOTO_MODEL, text: EXAMPLE_PHOTOS[0].name },
      figure: "photo",
      pose: () => ({ pin: { output: 1 } }),
    },
    {
      id: "other-pairs",
      title: "lesson.other-pairs.title",
      text: "lesson.other-pairs.text",
      slide: "lesson.other-pairs.slide",
      figure: "uses",
    },
    {
      id: "papers",
      title: "lesson.papers.title",
      text: "lesson.papers.text",
      slide: "lesson.papers.slide",
      figure: "papers",
    },
    {
      id: "exercises",
      title: "lesson.exercises.title",
      text: "lesson.exercises.text",
      slide: "lesson.exercises.slide",
      figure: "exercises",
    },
  ],
};
