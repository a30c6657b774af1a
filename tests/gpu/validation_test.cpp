// Every rendering test trusts the validation layer to speak up. These show that it does.

#include <gmock/gmock.h>

#include <cstdlib>

#include "gpu/commands.h"

namespace earthrise::gpu {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

class Validation : public ::testing::Test {
 protected:
  void copy_twice(bool with_barrier) {
    constexpr size_t size = 256;
    const auto usage = vk::BufferUsageFlagBits::eTransferSrc | vk::BufferUsageFlagBits::eTransferDst;
    const Buffer first(*device_, size, usage, Memory::device);
    const Buffer second(*device_, size, usage, Memory::readback);
    const Commands& commands = device_->begin();
    commands->fillBuffer(first.get(), 0, size, 0x2a2a2a2a);
    if (with_barrier) commands.barrier(Use::copy_to, Use::copy_from);
    commands->copyBuffer(first.get(), second.get(), vk::BufferCopy{0, 0, size});
    commands.barrier(Use::copy_to, Use::host_read);
    device_->wait_for(device_->submit());
    last_byte_ = second.mapped().back();
  }

  void draw_twice(bool with_barrier) {
    const Image image(*device_,
                      {{8, 8}, vk::Format::eR8G8B8A8Unorm, vk::ImageUsageFlagBits::eColorAttachment});
    const Commands& commands = device_->begin();
    commands.barrier(image.layer(), Use::nothing, Use::colour_target);
    for (int pass = 0; pass < 2; ++pass) {
      commands.begin_drawing({.colour = image.layer()});
      commands->endRendering();
      if (with_barrier) commands.barrier(image.layer(), Use::colour_target, Use::colour_target);
    }
    device_->wait_for(device_->submit());
  }

  std::vector<std::string> messages_;
  Log log_{[this](const std::string& line) { messages_.push_back(line); }};
  std::shared_ptr<Device> device_ = open_device({.validate = true}, log_);
  std::byte last_byte_{};
};

TEST_F(Validation, SaysNothingWhenBarriersAreInPlace) {
  copy_twice(true);
  draw_twice(true);
  EXPECT_EQ(last_byte_, std::byte{0x2a});
  EXPECT_THAT(messages_, IsEmpty());
}

TEST_F(Validation, ReportsAMissingBarrierBetweenCopies) {
  copy_twice(false);
  EXPECT_THAT(messages_, Contains(HasSubstr("SYNC-HAZARD-READ-AFTER-WRITE")));
  EXPECT_GT(validation_messages(*device_), 0);
}

TEST_F(Validation, ReportsAMissingBarrierBetweenPasses) {
  if (std::getenv("EARTHRISE_TEST_RECENT_LAYER") == nullptr) {
    GTEST_SKIP()
        << "needs conda-forge's validation layer, which scripts/test installs when it finds a conda client";
  }
  draw_twice(false);
  EXPECT_THAT(messages_, Contains(HasSubstr("SYNC-HAZARD-WRITE-AFTER-WRITE")));
}

}  // namespace
}  // namespace earthrise::gpu
