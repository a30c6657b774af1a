#pragma once

#include <array>

// What cv2.projectPoints of OpenCV 4.6 gives for two cameras of 480x360 pixels, with fx 300, fy 310, cx 243.2
// and cy 176.9.
namespace earthrise::testing {

using Pair = std::array<double, 2>;

/// x/z and y/z, in OpenCV's axes.
inline constexpr std::array<Pair, 8> opencv_rays{{{0, 0},
                                                  {-0.6, -0.4},
                                                  {0.6, -0.45},
                                                  {0.62, 0.45},
                                                  {-0.65, 0.42},
                                                  {0.2, -0.1},
                                                  {-0.35, 0.05},
                                                  {0.05, 0.48}}};

struct OpenCvCamera {
  std::array<double, 8> terms;
  std::array<Pair, 8> pixels;
};

inline constexpr OpenCvCamera opencv_barrel{{-0.28, 0.09, 0.0015, -0.002, -0.01},
                                            {{{243.2, 176.9},
                                              {84.752614, 68.20409},
                                              {398.64292, 56.431737},
                                              {403.462033, 297.633538},
                                              {73.911932, 289.9709},
                                              {302.277425, 146.384414},
                                              {141.491645, 191.961144},
                                              {257.172012, 316.996881}}}};
inline constexpr OpenCvCamera opencv_rational{{0.6, -0.1, -0.003, 0.001, 0.02, 0.45, 0.03, 0.01},
                                              {{{243.2, 176.9},
                                                {56.734195, 47.854712},
                                                {430.480094, 31.365583},
                                                {435.702198, 320.598779},
                                                {42.228087, 310.650388},
                                                {303.696069, 145.604948},
                                                {136.679345, 192.513763},
                                                {258.607858, 328.836246}}}};

}  // namespace earthrise::testing
