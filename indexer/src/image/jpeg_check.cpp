#include "image/jpeg_check.h"

#include <array>
#include <csetjmp>
#include <cstdio>

// These need FILE from above, and each other in this order.
#include <jpeglib.h>

#include <jerror.h>

namespace akin {
namespace {

struct Verdict {
  std::jmp_buf escape;
  bool reached_end = false;
  std::array<char, JMSG_LENGTH_MAX> message{};
};

[[noreturn]] void GiveUp(j_common_ptr jpeg) {
  auto* verdict = static_cast<Verdict*>(jpeg->client_data);
  jpeg->err->format_message(jpeg, verdict->message.data());
  std::longjmp(verdict->escape, 1);
}

void OnMessage(j_common_ptr jpeg, int /*level*/) {
  switch (jpeg->err->msg_code) {
    case JWRN_JPEG_EOF:  // Harmless by itself: some writers leave out the end marker.
      static_cast<Verdict*>(jpeg->client_data)->reached_end = true;
      break;
    case JWRN_HIT_MARKER:
    case JWRN_HUFF_BAD_CODE:
    case JWRN_MUST_RESYNC:
      GiveUp(jpeg);
    default:
      break;
  }
}

// libjpeg leaves by longjmp, so nothing here may have a destructor.
bool ReadsToTheEnd(jpeg_decompress_struct& jpeg, std::string_view bytes, Verdict& verdict) {
  if (setjmp(verdict.escape) != 0) return false;
  jpeg_create_decompress(&jpeg);
  jpeg_mem_src(&jpeg, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
  jpeg_read_header(&jpeg, TRUE);
  jpeg.scale_num = 1;
  jpeg.scale_denom = 8;
  jpeg_start_decompress(&jpeg);
  JSAMPARRAY row = jpeg.mem->alloc_sarray(reinterpret_cast<j_common_ptr>(&jpeg), JPOOL_IMAGE,
                                          jpeg.output_width * jpeg.output_components, 1);
  while (jpeg.output_scanline < jpeg.output_height) jpeg_read_scanlines(&jpeg, row, 1);
  return true;
}

}  // namespace

void CheckJpeg(const ImageInput& input) {
  std::string bytes = input.Read(0, input.size());
  // A copy in progress can have its full length, in zeros, and zeros decode without complaint.
  bytes.resize(bytes.find_last_not_of('\0') + 1);
  Verdict verdict;
  jpeg_error_mgr errors{};
  jpeg_decompress_struct jpeg{};
  jpeg.err = jpeg_std_error(&errors);
  jpeg.client_data = &verdict;
  errors.error_exit = GiveUp;
  errors.emit_message = OnMessage;
  const bool whole = ReadsToTheEnd(jpeg, bytes, verdict);
  jpeg_destroy_decompress(&jpeg);
  if (whole) return;
  if (verdict.reached_end) input.FailAsTruncated();
  input.FailAsDamaged(verdict.message.data());
}

}  // namespace akin
