#include <catch2/generators/catch_generators.hpp>
#include <string>

#include "tests/core/support.h"

namespace lowrank::testing {
namespace {

// A letter for each column up to the last with a role: user, item, value, time, or `-` for none.
std::string rolesOf(std::string_view text) {
  const Columns columns = read(text).report.columns;
  std::string roles;
  for (const Role role : allRoles) {
    const auto& column = columns[role];
    if (!column) continue;
    if (roles.size() <= column->index) roles.resize(column->index + 1, '-');
    roles[column->index] = std::string_view("uivt")[static_cast<int>(role)];
  }
  return roles;
}

}  // namespace

TEST_CASE("of several known names, the one that is meant gets the role") {
  const auto [text, roles] = GENERATE(table<std::string, std::string>({
      {"user_id,track_name,artist,rating\na,x,p,5", "ui-v"},
      {"user_id,artist_id,track,rating\na,p,x,5", "u-iv"},
      {"user_id,product_name,stock,rating\na,x,7,5", "ui-v"},
      {"customer_name,session_id,product_id,rating\na,s,x,5", "u-iv"},
      {"guests,account,hotel,rating\n2,a,x,5", "-uiv"},
      {"hotel_id,guest_id,rating\nx,a,5", "iuv"},
      {"user,item,views,user_rating\na,x,9,5", "ui-v"},
      {"user,item,value,user_rating\na,x,9,5", "ui-v"},
      {"user,item,rate,userRating\na,x,9,5", "ui-v"},
      {"user,item,score,user_rating\na,x,9,5", "ui-v"},
      {"user,item,views,Book-Rating\na,x,9,5", "ui-v"},
      {"user,item,avg_rating,playcount\na,x,4,5", "ui-v"},
      {"user,candidate,rating\na,x,5", "uiv"},
      {"user,item,rating,runtime\na,x,5,90", "uiv"},
      {"user,item,playtime\na,x,90", "uiv"},
      {"user,item,watch_time\na,x,90", "uiv"},
      {"reviewerID,asin,overall,unixReviewTime\na,x,5,1400000000", "uivt"},
      {"order_id,customer_id,sku,quantity,price\n1,a,x,2,9.5", "-uiv"},
      {"InvoiceNo,StockCode,Description,Quantity,InvoiceDate,UnitPrice,CustomerID,Country\n"
       "1,x,Mug,6,2010-12-01,2.5,17,UK",
       "-i-vt-u"},
  }));
  CAPTURE(text);
  CHECK(rolesOf(text) == roles);
}

TEST_CASE("names that are as good as each other are refused") {
  const char* text = GENERATE("user,item,score,book_rating\na,x,1,2",
                              "user,item,plays,clicks\na,x,1,2", "user,artist,title\na,p,x\na,p,y");
  CAPTURE(text);
  CHECK_THROWS_WITH(read(text), StartsWith("BAD_COLUMNS") && ContainsSubstring("could be"));
}

}  // namespace lowrank::testing
