#include "net/address.hpp"

#include <algorithm>
#include <charconv>

#include "world/base/text.hpp"

namespace fellwalk {

Result<Address> Address::parse(std::string_view text) {
    std::string_view rest = text;
    if (rest.starts_with(url_scheme)) rest.remove_prefix(url_scheme.size());
    if (rest.ends_with('/')) rest.remove_suffix(1);
    const size_t colon = rest.find(':');
    Address address{lower_case(rest.substr(0, colon))};
    const auto is_name_letter = [](unsigned char c) {
        return std::isalnum(c) != 0 || c == '.' || c == '-' || c == '_';
    };
    if (address.host.empty() || !std::ranges::all_of(address.host, is_name_letter)) {
        return fail("\"{}\" is not HOST or HOST:PORT, with a name or an IPv4 address as the host", text);
    }
    if (colon == std::string_view::npos) return address;
    const char* end = rest.data() + rest.size();
    const auto [stop, error] = std::from_chars(rest.data() + colon + 1, end, address.port);
    if (error != std::errc{} || stop != end) return fail("the port in \"{}\" is not a number from 0 to 65535", text);
    return address;
}

}  // namespace fellwalk
