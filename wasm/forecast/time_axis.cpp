#include "forecast/time_axis.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

#include "core/messages.hpp"
#include "forecast/calendar.hpp"

namespace credence::forecast {
namespace {

/// How far from a whole step a time may lie and still count as on it: 1958.21 for March, or a month's last weekday.
constexpr double kGridSlack = 0.2;

/// The step of a series with holes is its shortest common gap; uneven times have only a median.
double typicalGap(const VectorView& times) {
  std::vector<double> gaps;
  for (Index i = 1; i < times.size(); ++i) {
    if (times[i] > times[i - 1]) gaps.push_back(times[i] - times[i - 1]);
  }
  std::ranges::sort(gaps);
  const std::size_t common = std::max<std::size_t>(gaps.size() / 5, 1);
  const std::size_t middle = (gaps.size() - 1) / 2;
  for (std::size_t i = 0; i + common < gaps.size() && i < middle; ++i) {
    if (gaps[i + common] < 1.15 * gaps[i] && gaps[middle] > 1.5 * gaps[i]) return gaps[i + common / 2];
  }
  return gaps[middle];
}

bool isNearWhole(double value) { return std::abs(value - std::round(value)) <= kGridSlack; }

bool isWeekdaysOnly(const VectorView& times, double gap) {
  const bool spansWeekends = times[times.size() - 1] - times[0] > kWeek;
  return gap == kDay && spansWeekends && std::none_of(times.begin(), times.end(), isWeekend);
}

/// The gap averaged over the series, which undoes the rounding of single times.
double averageStep(const VectorView& times, double gap) {
  double length = 0;
  double steps = 0;
  for (Index i = 1; i < times.size(); ++i) {
    const double between = times[i] - times[i - 1];
    // A long hole is counted with the best step so far, since the first guess may be several percent out.
    const double count = std::round(between / (steps >= 12 ? length / steps : gap));
    if (count > 12 && steps < 12) continue;
    length += between;
    steps += count;
  }
  return length / steps;
}

std::string counted(double count, const std::string& unit) {
  return count == 1 ? unit : formatNumber(count, 4) + " " + unit + "s";
}

}  // namespace

TimeAxis::TimeAxis(const VectorView& times, bool isDate) : isDate_(isDate), last_(times[times.size() - 1]) {
  const double gap = typicalGap(times);
  if (isDate && tryMonths(times, gap)) return;
  if (isDate && isWeekdaysOnly(times, gap)) {
    unit_ = Unit::kBusinessDay;
  } else {
    usePlainSteps(times, gap);
  }
}

bool TimeAxis::tryMonths(const VectorView& times, double gap) {
  const double months = std::round(12 * gap / kYear);
  const double end = fractionalMonth(last_);
  const auto isWholeMonthsBack = [&](double time) { return isNearWhole(end - fractionalMonth(time)); };
  if (months < 1 || !std::all_of(times.begin(), times.end(), isWholeMonthsBack)) return false;
  unit_ = Unit::kMonth;
  step_ = months;
  const MonthDate last = toMonthDate(last_);
  dayOfMonth_ = last.day;
  if (last.day == daysInMonth(last.month)) {
    for (const double time : times) dayOfMonth_ = std::max(dayOfMonth_, toMonthDate(time).day);
  }
  return true;
}

void TimeAxis::usePlainSteps(const VectorView& times, double gap) {
  const auto fits = [&](double step) {
    return std::all_of(times.begin(), times.end(), [&](double time) { return isNearWhole((last_ - time) / step); });
  };
  const double average = averageStep(times, gap);
  std::vector<double> steps = {gap, average};
  // Steps such as 0.1 have no exact binary form, so the average is the more exact of the two.
  if (!isDate_ && std::abs(average / gap - 1) < 1e-6) steps = {average};
  // Numbers in this range are years only when they also step by a year or a part of one.
  if (!isDate_ && times[0] >= 1500 && last_ <= 2200) {
    for (const double perYear : {1.0, 2.0, 4.0, 6.0, 12.0, 24.0, 52.0, kYear / kWeek, 365.0, kYear / kDay}) {
      if (std::abs(average * perYear - 1) > 0.03) continue;
      decimalYears_ = true;
      steps.insert(steps.begin(), 1 / perYear);
    }
  }
  const auto found = std::ranges::find_if(steps, fits);
  onGrid_ = found != steps.end();
  step_ = onGrid_ ? *found : gap;
}

double TimeAxis::position(double time) const {
  if (unit_ == Unit::kMonth) return std::round(fractionalMonth(time) - fractionalMonth(last_)) / step_;
  if (unit_ == Unit::kBusinessDay) return toBusinessDay(time) - toBusinessDay(last_);
  const double steps = (time - last_) / step_;
  return onGrid_ && isNearWhole(steps) ? std::round(steps) : steps;
}

double TimeAxis::timeAfter(Index steps) const {
  const double ahead = static_cast<double>(steps) * step_;
  if (unit_ == Unit::kPlain) return isDate_ ? std::round(last_ + ahead) : last_ + ahead;
  MonthDate date = toMonthDate(last_);
  if (unit_ == Unit::kBusinessDay) return fromBusinessDay(toBusinessDay(last_) + ahead) + date.timeOfDay;
  date.month += static_cast<std::int64_t>(ahead);
  date.day = dayOfMonth_;
  return fromMonthDate(date);
}

std::string TimeAxis::stepName() const {
  if (unit_ == Unit::kBusinessDay) return "weekday";
  if (unit_ == Unit::kMonth || (decimalYears_ && std::fmod(12 * step_, 1) == 0)) {
    const double months = unit_ == Unit::kMonth ? step_ : 12 * step_;
    if (months == 3) return "quarter";
    return std::fmod(months, 12) == 0 ? counted(months / 12, "year") : counted(months, "month");
  }
  if (!isDate_) return formatNumber(step_, 4);
  if (std::fmod(step_, kWeek) == 0) return counted(step_ / kWeek, "week");
  constexpr std::array kUnits = {std::pair{kDay, "day"}, std::pair{kHour, "hour"}, std::pair{kHour / 60, "minute"}};
  for (const auto& [length, name] : kUnits) {
    if (step_ >= length) return counted(step_ / length, name);
  }
  return counted(step_ / 1000, "second");
}

double TimeAxis::stepLength() const {
  if (unit_ == Unit::kMonth) return step_ * kYear / 12;
  return unit_ == Unit::kBusinessDay ? kWeek / 5 : step_;
}

double TimeAxis::stepsPerDay() const { return isDate_ ? kDay / stepLength() : 0; }

double TimeAxis::stepsPerWeek() const { return isDate_ ? kWeek / stepLength() : 0; }

double TimeAxis::stepsPerYear() const {
  if (unit_ == Unit::kMonth) return 12 / step_;
  if (decimalYears_) return 1 / step_;
  return isDate_ ? kYear / stepLength() : 0;
}

}  // namespace credence::forecast
