// The picture that stands for a rung's clue. Neither its address nor its label spells the word.
import { element } from "./board-draw.js";
import { canSpeak, speak } from "./board-voice.js";

// Puts it beside the rung's `place`. Where the device has a voice, a tap says the word.
export function drawPicture(place, rung, { language, picture: label, hearPicture }) {
  const word = rung.speak ?? rung.word;
  const says = rung.picture && word && canSpeak(language) ? word : "";
  const old = place.querySelector(".rung-picture");
  // The rung being typed is drawn again and again, and its picture may have the focus.
  if (old?.dataset.shows === rung.picture && old?.says === says) return place;
  old?.remove();
  if (!rung.picture) return place;
  const image = Object.assign(new Image(), { src: rung.picture, alt: says ? hearPicture : label });
  const picture = Object.assign(element(says ? "button" : "span", "rung-picture", image), { says });
  picture.dataset.shows = rung.picture;
  if (says) {
    picture.type = "button";
    picture.addEventListener("mousedown", (event) => event.preventDefault()); // typing goes on
    picture.addEventListener("click", () => speak(says, language));
  }
  place.append(picture);
  return place;
}
