#include "core/media/png.hpp"

#include <array>
#include <vector>

#include <gtest/gtest.h>

#include "core/gfx/transform.hpp"
#include "tests/support/libpng_writer.hpp"

namespace redoubt {
namespace {

using namespace std::string_literals;

struct PngFormat {
    int colour_type;
    int depth;
    std::vector<png_byte> row;  ///< Two pixels.
    std::array<Colour, 2> expected;
};

/// A file from libpng itself with every row alike, and a gamma that must be ignored. With no row it ends
/// where the pixels would begin.
std::string write_with_libpng(const PngFormat& format, Size size, int interlace) {
    const std::string bytes = test::libpng_bytes([&](png_structp png, png_infop info) {
        png_set_IHDR(png, info, size.width, size.height, format.depth, format.colour_type, interlace, 0, 0);
        png_set_gAMA_fixed(png, info, PNG_FP_1);
        if (format.colour_type == PNG_COLOR_TYPE_PALETTE) {
            const std::array<png_color, 2> palette{{{200, 100, 50}, {1, 2, 3}}};
            const png_byte first_opacity = 51;
            png_set_PLTE(png, info, palette.data(), 2);
            png_set_tRNS(png, info, &first_opacity, 1, nullptr);
        }
        png_write_info(png, info);
        if (format.row.empty()) return;
        const int rows = png_set_interlace_handling(png) * size.height;
        for (int row = 0; row < rows; ++row) png_write_row(png, format.row.data());
        png_write_end(png, nullptr);
    });
    return format.row.empty() ? bytes + "\0\0\0\0IDAT"s : bytes;
}

TEST(Png, ReadsEveryColourTypeAndDepth) {
    const std::array<Colour, 2> from_palette{{{40, 20, 10, 51}, rgb(0x010203)}};
    const std::array<Colour, 2> translucent{{{40, 20, 10, 51}, {}}};
    const std::vector<PngFormat> formats{
        {PNG_COLOR_TYPE_GRAY, 1, {0x80}, {rgb(0xffffff), rgb(0)}},
        {PNG_COLOR_TYPE_GRAY, 2, {0x60}, {rgb(0x555555), rgb(0xaaaaaa)}},
        {PNG_COLOR_TYPE_GRAY, 4, {0x3c}, {rgb(0x333333), rgb(0xcccccc)}},
        {PNG_COLOR_TYPE_GRAY, 8, {7, 9}, {rgb(0x070707), rgb(0x090909)}},
        {PNG_COLOR_TYPE_GRAY, 16, {7, 7, 9, 9}, {rgb(0x070707), rgb(0x090909)}},
        {PNG_COLOR_TYPE_GA, 8, {100, 51, 9, 255}, {{{20, 20, 20, 51}, rgb(0x090909)}}},
        {PNG_COLOR_TYPE_GA, 16, {100, 100, 51, 51, 9, 9, 0, 0}, {{{20, 20, 20, 51}, {}}}},
        {PNG_COLOR_TYPE_PALETTE, 1, {0x40}, from_palette},
        {PNG_COLOR_TYPE_PALETTE, 2, {0x10}, from_palette},
        {PNG_COLOR_TYPE_PALETTE, 4, {0x01}, from_palette},
        {PNG_COLOR_TYPE_PALETTE, 8, {0, 1}, from_palette},
        {PNG_COLOR_TYPE_RGB, 8, {1, 2, 3, 4, 5, 6}, {rgb(0x010203), rgb(0x040506)}},
        {PNG_COLOR_TYPE_RGB, 16, {1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6}, {rgb(0x010203), rgb(0x040506)}},
        {PNG_COLOR_TYPE_RGBA, 8, {200, 100, 50, 51, 9, 9, 9, 0}, translucent},
        {PNG_COLOR_TYPE_RGBA, 16, {200, 200, 100, 100, 50, 50, 51, 51, 9, 9, 9, 9, 9, 9, 0, 0}, translucent},
    };
    for (const PngFormat& format : formats) {
        for (const int interlace : {PNG_INTERLACE_NONE, PNG_INTERLACE_ADAM7}) {
            SCOPED_TRACE(testing::Message() << "type " << format.colour_type << ", depth " << format.depth);
            const Result<Image> image = decode_png(write_with_libpng(format, {2, 3}, interlace));
            ASSERT_TRUE(image) << image.error().message;
            EXPECT_TRUE(*image == painted({2, 3}, [&](int x, int /*y*/) { return format.expected[x]; }));
        }
    }
}

TEST(Png, KeepsEveryValueAtEveryOpacity) {
    const Image image = painted({256, 256}, [](int x, int y) { return rgb(x * 0x010001 + 0x4000).faded(y); });
    EXPECT_TRUE(*decode_png(*encode_png(image)) == image);
}

TEST(Png, LeavesOutTheAlphaOfAnOpaqueImage) {
    constexpr std::size_t kColourTypeAt = 25;
    const Image image = painted({5, 3}, [](int x, int y) { return rgb(x * 0x300000 + y); });
    const std::string bytes = *encode_png(image);
    EXPECT_EQ(bytes[kColourTypeAt], PNG_COLOR_TYPE_RGB);
    EXPECT_TRUE(*decode_png(bytes) == image);
}

TEST(Png, WritesTextsAndRefusesBadOnes) {
    const Image image({1, 1});
    const std::string bytes =
        *encode_png(image, std::vector<PngText>{{"tick", "4200"}, {"game", "村庄"}, {"none", ""}});
    EXPECT_NE(bytes.find("tEXttick\0004200"s), std::string::npos);
    EXPECT_NE(bytes.find("iTXtgame\0\0\0\0\0村庄"s), std::string::npos);
    for (const PngText& text :
         {PngText{"", "x"}, {std::string(80, 'k'), "x"}, {"a\nb", "x"}, {"key", "a\0b"s}}) {
        EXPECT_EQ(encode_png(image, {&text, 1}).error().code, "png-text");
    }
    EXPECT_EQ(encode_png(Image{}).error().code, "png-write");
}

TEST(Png, RefusesAFileThatIsCutOrChangedAtAnyByte) {
    const std::string bytes = *encode_png(Image({3, 2}, rgb(0x123456)));
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        const Result<Image> cut = decode_png(std::string_view(bytes).substr(0, i), "cut.png");
        ASSERT_FALSE(cut) << i;
        EXPECT_EQ(to_string(cut.error()), "cut.png: not a valid PNG: the file is cut short");
        std::string changed = bytes;
        changed[i] ^= 1;
        EXPECT_FALSE(decode_png(changed)) << i;
    }
}

TEST(Png, TellsAnotherFormatFromAFileThatIsCut) {
    for (const char* bytes : {"x", "hello", "GIF89a and so on"})
        EXPECT_EQ(decode_png(bytes).error().message, "not a valid PNG: the file is in some other format");
}

TEST(Png, RefusesASizePastTheLimitsBeforeReadingPixels) {
    const PngFormat no_pixels{PNG_COLOR_TYPE_RGB, 8, {}, {}};
    for (const Size size : {Size{1'000'000, 1'000'000}, {8193, 8192}, {kMaxPngSide + 1, 1}}) {
        EXPECT_EQ(decode_png(write_with_libpng(no_pixels, size, PNG_INTERLACE_NONE)).error().code,
                  "png-too-large");
    }
    EXPECT_EQ(decode_png(write_with_libpng(no_pixels, {kMaxPngSide, 1}, PNG_INTERLACE_NONE)).error().code,
              "png-invalid");
}

}  // namespace
}  // namespace redoubt
