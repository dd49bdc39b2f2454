// Save a chart as a picture.

const PNG_WIDTH = 1320;

const asPng = (image) => {
  const canvas = document.createElement("canvas");
  canvas.width = PNG_WIDTH;
  canvas.height = (PNG_WIDTH * image.naturalHeight) / image.naturalWidth;
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL("image/png");
};

for (const button of document.querySelectorAll("[data-save]"))
  button.addEventListener("click", () => {
    const figure = button.closest("figure");
    const image = figure.querySelector("img");
    const link = document.createElement("a");
    link.href = button.dataset.save == "png" ? asPng(image) : image.src;
    link.download = `${figure.dataset.name}.${button.dataset.save}`;
    link.click();
  });
