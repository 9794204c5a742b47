<!-- Written by `mochi model` from the robot's description. Edit that, not this. -->
<mujoco model="mochi">
  <compiler angle="radian"/>

  <option timestep="0.005" tolerance="0.0001" integrator="implicitfast" iterations="10">
    <flag autoreset="disable" island="disable"/>
  </option>

  <size nkey="1"/>

  <statistic extent="0.6" center="0 0 0.12"/>

  <visual>
    <headlight ambient="0.55 0.55 0.55" diffuse="0.25 0.25 0.25" specular="0 0 0"/>
  </visual>

  <default>
    <default class="left_main"/>
    <default class="right_main"/>
    <default class="top_main"/>
  </default>

  <asset>
    <texture type="skybox" colorspace="auto" name="sky" builtin="gradient" rgb1="0.72 0.85 0.96" rgb2="0.97 0.97 0.96" width="64" height="384"/>
    <texture type="2d" colorspace="auto" name="floor" builtin="checker" rgb1="0.62 0.7 0.74" rgb2="0.56 0.64 0.69" width="128" height="128"/>
    <material name="floor" texture="floor" texrepeat="10 10" texuniform="true" specular="0"/>
  </asset>

  <worldbody>
    <geom name="floor" size="0 0 0.1" type="plane" conaffinity="0" priority="1" friction="0.8 0 0" solref="0.01" material="floor"/>
    <body name="base_link" pos="0 0 0.104003">
      <joint name="base" type="free"/>
      <geom size="0.069" pos="0 0 0.053" contype="0" conaffinity="0" group="1" rgba="1 0.95 0.84 1" shellinertia="true" mass="0.175"/>
      <geom name="shell" size="0.069" pos="0 0 0.053" contype="2" group="3" mass="0"/>
      <geom name="battery_part" size="0.034 0.0095 0.0185" pos="0.005 0 0.018" type="box" contype="0" conaffinity="0" group="4" mass="0.105"/>
      <geom name="computer_part" size="0.028 0.0425 0.008" pos="0 0 0.074" type="box" contype="0" conaffinity="0" group="4" mass="0.046"/>
      <geom name="board_and_imu_part" size="0.0255 0.0105 0.004" pos="0 0 0.042" type="box" contype="0" conaffinity="0" group="4" mass="0.015"/>
      <geom name="regulators_part" size="0.008 0.025 0.01" pos="-0.04 0 0.05" type="box" contype="0" conaffinity="0" group="4" mass="0.035"/>
      <geom name="eyes_and_camera_part" size="0.004 0.038 0.018" pos="0.046 0 0.061" type="box" contype="0" conaffinity="0" group="4" mass="0.024"/>
      <geom name="cables_and_fasteners_part" size="0.025 0.02 0.007" pos="0 0 0.055" type="box" contype="0" conaffinity="0" group="4" mass="0.065"/>
      <geom name="left_hip_yaw_servo" size="0.01 0.017 0.013" pos="0.0075 0.038 0.0427354" quat="0.707107 0 0 -0.707107" type="box" contype="0" conaffinity="0" group="4" rgba="0.25 0.25 0.28 1" mass="0.018"/>
      <geom name="right_hip_yaw_servo" size="0.01 0.017 0.013" pos="0.0075 -0.038 0.0427354" quat="0.707107 0 0 -0.707107" type="box" contype="0" conaffinity="0" group="4" rgba="0.25 0.25 0.28 1" mass="0.018"/>
      <geom name="sprout_servo" size="0.01 0.017 0.013" pos="-0.0075 0 0.102" quat="0.5 -0.5 0.5 0.5" type="box" contype="0" conaffinity="0" group="4" rgba="0.25 0.25 0.28 1" mass="0.018"/>
      <geom size="0.004 0.0162 0.0162" pos="0.0613889 0.0245195 0.0643473" quat="0.978459 0.0160337 -0.0833699 0.188177" type="ellipsoid" contype="0" conaffinity="0" group="1" rgba="0.09 0.08 0.12 1" mass="0"/>
      <geom size="0.001 0.0048 0.0048" pos="0.0621815 0.0292738 0.0705491" quat="0.968283 0.0272077 -0.12167 0.216527" type="ellipsoid" contype="0" conaffinity="0" group="1" rgba="1 1 1 1" mass="0"/>
      <geom size="0.001 0.0022 0.0022" pos="0.0671499 0.02151 0.0600747" quat="0.986777 0.00771579 -0.04938 0.154187" type="ellipsoid" contype="0" conaffinity="0" group="1" rgba="1 1 1 1" mass="0"/>
      <geom size="0.002 0.011 0.007" pos="0.0527017 0.0426179 0.0461996" quat="0.941576 -0.0166674 0.0471181 0.33307" type="ellipsoid" contype="0" conaffinity="0" group="1" rgba="1 0.66 0.64 1" mass="0"/>
      <geom size="0.004 0.0162 0.0162" pos="0.0613889 -0.0245195 0.0643473" quat="0.978459 -0.0160337 -0.0833699 -0.188177" type="ellipsoid" contype="0" conaffinity="0" group="1" rgba="0.09 0.08 0.12 1" mass="0"/>
      <geom size="0.001 0.0048 0.0048" pos="0.0652388 -0.0216194 0.0705491" quat="0.979525 -0.019863 -0.123082 -0.158075" type="ellipsoid" contype="0" conaffinity="0" group="1" rgba="1 1 1 1" mass="0"/>
      <geom size="0.001 0.0022 0.0022" pos="0.0634913 -0.0306698 0.0600747" quat="0.973576 -0.0111507 -0.0487194 -0.222828" type="ellipsoid" contype="0" conaffinity="0" group="1" rgba="1 1 1 1" mass="0"/>
      <geom size="0.002 0.011 0.007" pos="0.0527017 -0.0426179 0.0461996" quat="0.941576 0.0166674 0.0471181 -0.33307" type="ellipsoid" contype="0" conaffinity="0" group="1" rgba="1 0.66 0.64 1" mass="0"/>
      <geom size="0.0008 0.0015 0.0015" pos="0.0685294 -0.00618436 0.0480787" quat="0.998351 0.00160562 0.0356563 -0.0449562" type="ellipsoid" contype="0" conaffinity="0" group="1" rgba="0.09 0.08 0.12 1" mass="0"/>
      <geom size="0.0008 0.0015 0.0015" pos="0.0685313 -0.0046329 0.0466169" quat="0.998358 0.00156282 0.0462883 -0.0337074" type="ellipsoid" contype="0" conaffinity="0" group="1" rgba="0.09 0.08 0.12 1" mass="0"/>
      <geom size="0.0008 0.0015 0.0015" pos="0.0685135 -0.00308519 0.0455745" quat="0.998294 0.00121262 0.0538852 -0.0224654" type="ellipsoid" contype="0" conaffinity="0" group="1" rgba="0.09 0.08 0.12 1" mass="0"/>
      <geom size="0.0008 0.0015 0.0015" pos="0.068495 -0.0015414 0.0449499" quat="0.998227 0.000657525 0.0584442 -0.0112305" type="ellipsoid" contype="0" conaffinity="0" group="1" rgba="0.09 0.08 0.12 1" mass="0"/>
      <geom size="0.0008 0.0015 0.0015" pos="0.0684876 0 0.0447418" quat="0.998201 0 0.059964 0" type="ellipsoid" contype="0" conaffinity="0" group="1" rgba="0.09 0.08 0.12 1" mass="0"/>
      <geom size="0.0008 0.0015 0.0015" pos="0.068495 0.0015414 0.0449499" quat="0.998227 -0.000657525 0.0584442 0.0112305" type="ellipsoid" contype="0" conaffinity="0" group="1" rgba="0.09 0.08 0.12 1" mass="0"/>
      <geom size="0.0008 0.0015 0.0015" pos="0.0685135 0.00308519 0.0455745" quat="0.998294 -0.00121262 0.0538852 0.0224654" type="ellipsoid" contype="0" conaffinity="0" group="1" rgba="0.09 0.08 0.12 1" mass="0"/>
      <geom size="0.0008 0.0015 0.0015" pos="0.0685313 0.0046329 0.0466169" quat="0.998358 -0.00156282 0.0462883 0.0337074" type="ellipsoid" contype="0" conaffinity="0" group="1" rgba="0.09 0.08 0.12 1" mass="0"/>
      <geom size="0.0008 0.0015 0.0015" pos="0.0685294 0.00618436 0.0480787" quat="0.998351 -0.00160562 0.0356563 0.0449562" type="ellipsoid" contype="0" conaffinity="0" group="1" rgba="0.09 0.08 0.12 1" mass="0"/>
      <site name="imu_link" pos="0 0 0.042" group="4"/>
      <site name="camera_link" pos="0.0695 0 0.058" group="4"/>
      <camera name="camera" quat="-0.5 -0.5 0.5 0.5" resolution="320 240" pos="0.0695 0 0.058" fovy="48.7014"/>
      <light name="sun" pos="0.5 0.3 1.2" dir="-0.350931 -0.210559 -0.912421" diffuse="0.3 0.3 0.3" specular="0.05 0.05 0.05" mode="trackcom"/>
      <frame pos="0 0.038 0">
        <body name="left_hip_bracket">
          <joint name="left_hip_yaw" range="-0.6 0.45" armature="0.00181" damping="0.040886" frictionloss="0.0128"/>
          <geom size="0.0255 0.01 0.001" pos="-0.013 0 0.0287354" type="box" contype="0" conaffinity="0" group="4" mass="0.01"/>
          <body name="left_hip">
            <joint name="left_hip_roll" range="-0.35 0.5" armature="0.00181" damping="0.040886" frictionloss="0.0128" axis="1 0 0"/>
            <geom name="left_hip_roll_servo" size="0.01 0.017 0.013" pos="-0.025 0 0.0075" quat="0.5 0.5 0.5 0.5" type="box" contype="0" conaffinity="0" group="4" rgba="0.25 0.25 0.28 1" mass="0.018"/>
            <geom name="left_hip_pitch_servo" size="0.01 0.017 0.013" pos="0 0 0.0075" quat="0 0 0.707107 0.707107" type="box" contype="0" conaffinity="0" group="4" rgba="0.25 0.25 0.28 1" mass="0.018"/>
            <geom size="0.01725 0.0130504" pos="-0.0125 0 0.00375" quat="0.596931 0 0.802293 0" type="capsule" contype="0" conaffinity="0" group="1" rgba="1 0.95 0.84 1" mass="0.008"/>
            <geom name="left_hip" size="0.01725 0.0130504" pos="-0.0125 0 0.00375" quat="0.596931 0 0.802293 0" type="capsule" contype="2" group="3" mass="0"/>
            <body name="left_thigh">
              <joint name="left_hip_pitch" range="-1.8 0.8" armature="0.00181" damping="0.040886" frictionloss="0.0128" axis="0 1 0"/>
              <geom size="0.015 0.024" pos="0 0 -0.024" type="capsule" contype="0" conaffinity="0" group="1" rgba="0.93 0.82 0.66 1" mass="0.018"/>
              <geom name="left_thigh" size="0.015 0.024" pos="0 0 -0.024" type="capsule" contype="4" conaffinity="9" group="3" mass="0"/>
              <body name="left_shin" pos="0 0 -0.048">
                <joint name="left_knee" range="-2.3 2.3" armature="0.00181" damping="0.040886" frictionloss="0.0128" axis="0 1 0"/>
                <geom name="left_knee_servo" size="0.01 0.017 0.013" pos="0 0 -0.0075" quat="0.707107 -0.707107 0 0" type="box" contype="0" conaffinity="0" group="4" rgba="0.25 0.25 0.28 1" mass="0.018"/>
                <geom name="left_ankle_servo" size="0.01 0.017 0.013" pos="0 0 -0.0425" quat="0 0 0.707107 0.707107" type="box" contype="0" conaffinity="0" group="4" rgba="0.25 0.25 0.28 1" mass="0.018"/>
                <geom size="0.0153 0.025" pos="0 0 -0.025" type="capsule" contype="0" conaffinity="0" group="1" rgba="1 0.95 0.84 1" mass="0.016"/>
                <geom name="left_shin" size="0.015 0.00875" pos="0 0 -0.03375" type="capsule" contype="4" conaffinity="11" group="3" mass="0"/>
                <body name="left_foot" pos="0 0 -0.05">
                  <joint name="left_ankle" range="-1.5 1.5" armature="0.00181" damping="0.040886" frictionloss="0.0128" axis="0 1 0"/>
                  <geom size="0.044 0.023 0.003" pos="0.001 0 -0.015" type="box" contype="0" conaffinity="0" group="1" rgba="0.33 0.62 0.27 1" mass="0.028"/>
                  <geom size="0.04312 0.02254 0.0081" pos="0.001 0 -0.0084" type="ellipsoid" contype="0" conaffinity="0" group="1" rgba="0.42 0.76 0.33 1" mass="0"/>
                  <geom name="left_sole" size="0.044 0.023 0.003" pos="0.001 0 -0.015" type="box" contype="4" conaffinity="11" group="3" mass="0"/>
                </body>
              </body>
            </body>
          </body>
        </body>
      </frame>
      <frame pos="0 -0.038 0">
        <body name="right_hip_bracket">
          <joint name="right_hip_yaw" range="-0.45 0.6" armature="0.00181" damping="0.040886" frictionloss="0.0128"/>
          <geom size="0.0255 0.01 0.001" pos="-0.013 0 0.0287354" type="box" contype="0" conaffinity="0" group="4" mass="0.01"/>
          <body name="right_hip">
            <joint name="right_hip_roll" range="-0.5 0.35" armature="0.00181" damping="0.040886" frictionloss="0.0128" axis="1 0 0"/>
            <geom name="right_hip_roll_servo" size="0.01 0.017 0.013" pos="-0.025 0 0.0075" quat="0.5 0.5 0.5 0.5" type="box" contype="0" conaffinity="0" group="4" rgba="0.25 0.25 0.28 1" mass="0.018"/>
            <geom name="right_hip_pitch_servo" size="0.01 0.017 0.013" pos="0 0 0.0075" quat="0 0 0.707107 0.707107" type="box" contype="0" conaffinity="0" group="4" rgba="0.25 0.25 0.28 1" mass="0.018"/>
            <geom size="0.01725 0.0130504" pos="-0.0125 0 0.00375" quat="0.596931 0 0.802293 0" type="capsule" contype="0" conaffinity="0" group="1" rgba="1 0.95 0.84 1" mass="0.008"/>
            <geom name="right_hip" size="0.01725 0.0130504" pos="-0.0125 0 0.00375" quat="0.596931 0 0.802293 0" type="capsule" contype="2" group="3" mass="0"/>
            <body name="right_thigh">
              <joint name="right_hip_pitch" range="-1.8 0.8" armature="0.00181" damping="0.040886" frictionloss="0.0128" axis="0 1 0"/>
              <geom size="0.015 0.024" pos="0 0 -0.024" type="capsule" contype="0" conaffinity="0" group="1" rgba="0.93 0.82 0.66 1" mass="0.018"/>
              <geom name="right_thigh" size="0.015 0.024" pos="0 0 -0.024" type="capsule" contype="8" conaffinity="5" group="3" mass="0"/>
              <body name="right_shin" pos="0 0 -0.048">
                <joint name="right_knee" range="-2.3 2.3" armature="0.00181" damping="0.040886" frictionloss="0.0128" axis="0 1 0"/>
                <geom name="right_knee_servo" size="0.01 0.017 0.013" pos="0 0 -0.0075" quat="0.707107 -0.707107 0 0" type="box" contype="0" conaffinity="0" group="4" rgba="0.25 0.25 0.28 1" mass="0.018"/>
                <geom name="right_ankle_servo" size="0.01 0.017 0.013" pos="0 0 -0.0425" quat="0 0 0.707107 0.707107" type="box" contype="0" conaffinity="0" group="4" rgba="0.25 0.25 0.28 1" mass="0.018"/>
                <geom size="0.0153 0.025" pos="0 0 -0.025" type="capsule" contype="0" conaffinity="0" group="1" rgba="1 0.95 0.84 1" mass="0.016"/>
                <geom name="right_shin" size="0.015 0.00875" pos="0 0 -0.03375" type="capsule" contype="8" conaffinity="7" group="3" mass="0"/>
                <body name="right_foot" pos="0 0 -0.05">
                  <joint name="right_ankle" range="-1.5 1.5" armature="0.00181" damping="0.040886" frictionloss="0.0128" axis="0 1 0"/>
                  <geom size="0.044 0.023 0.003" pos="0.001 0 -0.015" type="box" contype="0" conaffinity="0" group="1" rgba="0.33 0.62 0.27 1" mass="0.028"/>
                  <geom size="0.04312 0.02254 0.0081" pos="0.001 0 -0.0084" type="ellipsoid" contype="0" conaffinity="0" group="1" rgba="0.42 0.76 0.33 1" mass="0"/>
                  <geom name="right_sole" size="0.044 0.023 0.003" pos="0.001 0 -0.015" type="box" contype="8" conaffinity="7" group="3" mass="0"/>
                </body>
              </body>
            </body>
          </body>
        </body>
      </frame>
      <frame pos="0 0 0.102">
        <body name="sprout_link">
          <joint name="sprout" range="-0.6 0.6" armature="0.00181" damping="0.040886" frictionloss="0.0128" axis="0 1 0"/>
          <geom size="0.0025 0.0175" pos="0 0 0.0175" quat="0 1 0 0" type="capsule" contype="0" conaffinity="0" group="1" rgba="0.33 0.62 0.27 1" mass="0.001"/>
          <geom size="0.0024 0.018 0.009" pos="0 0.014856 0.0451636" quat="0.936794 0.263876 -0.221147 0.0622926" type="ellipsoid" contype="0" conaffinity="0" group="1" rgba="0.42 0.76 0.33 1" mass="0.001"/>
          <geom size="0.00192 0.0144 0.0072" pos="0 -0.0129664 0.0412635" quat="0.197089 0.953084 -0.0465264 0.224993" type="ellipsoid" contype="0" conaffinity="0" group="1" rgba="0.42 0.76 0.33 1" mass="0.001"/>
        </body>
      </frame>
    </body>
  </worldbody>

  <actuator>
    <general name="left_hip_yaw" joint="left_hip_yaw" forcerange="-0.481329 0.481329" input="pos" biastype="affine" gainprm="1.66174" biasprm="0 -1.66174"/>
    <general name="left_hip_roll" joint="left_hip_roll" forcerange="-0.481329 0.481329" input="pos" biastype="affine" gainprm="1.66174" biasprm="0 -1.66174"/>
    <general name="left_hip_pitch" joint="left_hip_pitch" forcerange="-0.481329 0.481329" input="pos" biastype="affine" gainprm="1.66174" biasprm="0 -1.66174"/>
    <general name="left_knee" joint="left_knee" forcerange="-0.481329 0.481329" input="pos" biastype="affine" gainprm="1.66174" biasprm="0 -1.66174"/>
    <general name="left_ankle" joint="left_ankle" forcerange="-0.481329 0.481329" input="pos" biastype="affine" gainprm="1.66174" biasprm="0 -1.66174"/>
    <general name="right_hip_yaw" joint="right_hip_yaw" forcerange="-0.481329 0.481329" input="pos" biastype="affine" gainprm="1.66174" biasprm="0 -1.66174"/>
    <general name="right_hip_roll" joint="right_hip_roll" forcerange="-0.481329 0.481329" input="pos" biastype="affine" gainprm="1.66174" biasprm="0 -1.66174"/>
    <general name="right_hip_pitch" joint="right_hip_pitch" forcerange="-0.481329 0.481329" input="pos" biastype="affine" gainprm="1.66174" biasprm="0 -1.66174"/>
    <general name="right_knee" joint="right_knee" forcerange="-0.481329 0.481329" input="pos" biastype="affine" gainprm="1.66174" biasprm="0 -1.66174"/>
    <general name="right_ankle" joint="right_ankle" forcerange="-0.481329 0.481329" input="pos" biastype="affine" gainprm="1.66174" biasprm="0 -1.66174"/>
    <general name="sprout" joint="sprout" forcerange="-0.481329 0.481329" input="pos" biastype="affine" gainprm="1.66174" biasprm="0 -1.66174"/>
  </actuator>

  <sensor>
    <gyro site="imu_link" name="gyro"/>
    <accelerometer site="imu_link" name="accelerometer"/>
    <contact body1="left_foot" body2="world" name="left_foot_contacts"/>
    <contact body1="right_foot" body2="world" name="right_foot_contacts"/>
    <contact subtree1="base_link" body2="world" name="base_link_contacts"/>
  </sensor>

  <keyframe>
    <key name="stand" qpos="0 0 0.104003 1 0 0 0 0 0 -0.5 1 -0.5 0 0 -0.5 1 -0.5 0" ctrl="0 0 -0.5 1 -0.5 0 0 -0.5 1 -0.5 0"/>
  </keyframe>
</mujoco>
