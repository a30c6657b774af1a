// Along a face of the Moon's cube.
const float face_metres = 2.729e6;
